/* Errors for the user. A message says what happened and, where it can, what to do. */
#pragma once

#include <glib.h>

/* Always false, for `return error_set(...)`. `error` may be nullptr. */
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints "gputrace: ..." on stderr as one clean line. */
void warn_user(const char *format, ...) G_GNUC_PRINTF(1, 2);
