#include "analyzer/common/error.h"

#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"

bool error_set(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("gputrace"), 0, format, arguments));
    va_end(arguments);
    return false;
}

void warn_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = clean_line(text_of(message));
    progress_clear();
    fprintf(stderr, "gputrace: %s\n", line);
}
