#include "analyzer/common/terminal.h"

#include "analyzer/common/text.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100, UNIT_WIDTH = 4, PROGRESS_AFTER_US = 1000000, PROGRESS_EVERY_US = 100000 };

static bool takes_escapes(FILE *out)
{
    return isatty(fileno(out)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

const char *style(FILE *out, enum style which)
{
    static const char *const escapes[] = {"\033[0m",  "\033[1m",  "\033[2m",
                                          "\033[31m", "\033[33m", "\033[32m"};
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && takes_escapes(out) ? escapes[which] : "";
}

int terminal_width(FILE *out)
{
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : WIDEST;
}

void print_heading(FILE *out, const char *format, ...)
{
    fprintf(out, "\n%s", style(out, STYLE_BOLD));
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fprintf(out, "%s\n", style(out, STYLE_PLAIN));
}

/* A unit stays on its number's line. */
static bool is_unit(const char *word)
{
    const char *rest = word && *word == 'm' ? word + 1 : word;
    return rest && *rest == 's' && !g_ascii_isalnum(rest[1]);
}

void print_wrapped(FILE *out, const char *lead, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* In a file or a pipe a sentence stays on one line, where grep finds it. */
    int limit = isatty(fileno(out)) ? MIN(terminal_width(out), WIDEST) : INT_MAX;
    int indent = text_width(lead), column = indent;
    g_auto(GStrv) words = g_strsplit(text, " ", 0);
    fputs(lead, out);
    for (char **word = words; *word; word++) {
        int width = text_width(*word);
        if (word != words && !is_unit(*word) &&
            column + 1 + width + (is_unit(word[1]) ? UNIT_WIDTH : 0) >= limit)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (word != words)
            column += fprintf(out, " ");
        fputs(*word, out);
        column += width;
    }
    fputc('\n', out);
}

static int64_t progress_due_us;
static bool progress_visible;
static const char *progress_owner;

static bool on_main_thread(void)
{
    static thread_local pid_t thread;
    static thread_local bool is_main;
    if (!thread)
        is_main = (thread = gettid()) == getpid();
    return is_main;
}

void progress_reserve(const char *what)
{
    progress_owner = what;
}

void progress_show(const char *what, double done, double total)
{
    if (!on_main_thread())
        return;
    int64_t now = g_get_monotonic_time();
    if (!progress_due_us)
        progress_due_us = now + PROGRESS_AFTER_US;
    if (now < progress_due_us || (progress_owner && !g_str_equal(what, progress_owner)))
        return;
    progress_due_us = now + PROGRESS_EVERY_US;
    progress_visible = takes_escapes(stderr);
    if (progress_visible)
        fprintf(stderr, "\r%s… %.0f%%\033[K", what, total > 0 ? 100 * done / total : 0);
}

void progress_clear(void)
{
    if (!on_main_thread())
        return;
    if (progress_visible)
        fputs("\r\033[K", stderr);
    progress_visible = false;
}
