#include "analyzer/verb.h"

#include "analyzer/common/text.h"
#include "format/records.h"

#include <errno.h>
#include <stdio.h>

static GSList *verbs;
static const struct verb *running;

static int by_order(const void *a, const void *b)
{
    return ((const struct verb *)a)->order - ((const struct verb *)b)->order;
}

void verb_register(const struct verb *verb)
{
    verbs = g_slist_insert_sorted(verbs, (void *)verb, by_order);
}

int verb_usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    warn_user("%s; see `gputrace %s%s--help`", message, running ? running->name : "",
              running ? " " : "");
    return EXIT_UNUSABLE;
}

int verb_fail(GError *error)
{
    warn_user("%s", error->message);
    g_error_free(error);
    return EXIT_UNUSABLE;
}

/* GOption leaves the "--" in place when an argument after it begins with a dash. */
static void drop_separator(int *argc, char **argv)
{
    int last = running->takes_command ? MIN(2, *argc) : *argc;
    for (int i = 1; i < last; i++)
        if (g_str_equal(argv[i], "--")) {
            memmove(argv + i, argv + i + 1, (*argc - i - 1) * sizeof *argv);
            argv[--*argc] = nullptr;
            return;
        }
}

bool verb_parse(const GOptionEntry *entries, int *argc, char ***argv, int least, int most)
{
    g_autoptr(GOptionContext) context = g_option_context_new(running->usage);
    g_autoptr(GError) error = nullptr;
    g_option_context_set_summary(context, running->summary);
    g_option_context_set_description(context, running->details);
    g_option_context_set_strict_posix(context, running->takes_command);
    if (entries)
        g_option_context_add_main_entries(context, entries, nullptr);
    if (!g_option_context_parse(context, argc, argv, &error)) {
        verb_usage_error("%s", error->message);
        return false;
    }
    drop_separator(argc, *argv);
    if (*argc - 1 < least)
        verb_usage_error("%s needs %s", running->name, running->usage);
    else if (*argc - 1 > most)
        verb_usage_error("unexpected argument '%s'", (*argv)[most + 1]);
    return *argc - 1 >= least && *argc - 1 <= most;
}

static void print_help(FILE *out)
{
    fputs("Usage: gputrace COMMAND [OPTION…]\n\n"
          "Finds the frames in which an OpenGL app stutters, and says why.\n\n",
          out);
    for (GSList *link = verbs; link; link = link->next) {
        const struct verb *verb = link->data;
        fprintf(out, "  %-9s %s\n", verb->name, verb->summary);
    }
    fputs("\nStart with `gputrace run -- ./game`. Each command has its own --help.\n"
          "Exit status: 0 done, 1 a regression or a broken budget, 2 bad usage or input.\n",
          out);
}

static int run_verb(int argc, char **argv)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (GSList *link = verbs; link; link = link->next) {
        const struct verb *verb = link->data;
        if (g_str_equal(verb->name, argv[0])) {
            g_autofree char *title = g_strconcat("gputrace ", verb->name, nullptr);
            g_set_prgname(title);
            running = verb;
            return verb->main(argc, argv);
        }
        g_ptr_array_add(names, (void *)verb->name);
    }
    const char *meant = g_str_has_suffix(argv[0], ".gputrace")
                            ? "report"
                            : nearest_name(argv[0], (const char *const *)names->pdata, names->len);
    return verb_usage_error("no command is called '%s' (the nearest is '%s')", argv[0], meant);
}

int verb_dispatch(int argc, char **argv)
{
    int status = EXIT_DONE;
    if (argc < 2) {
        print_help(stderr);
        status = EXIT_UNUSABLE;
    } else if (argc == 3 && g_str_equal(argv[1], "help")) {
        status = run_verb(2, (char *[]){argv[2], "--help", nullptr});
    } else if (g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, argv[1])) {
        print_help(stdout);
    } else if (g_str_equal(argv[1], "--version")) {
        puts("gputrace " GPUTRACE_VERSION);
    } else {
        status = run_verb(argc - 1, argv + 1);
    }
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    warn_user("cannot write to standard output: %s", g_strerror(errno));
    return EXIT_UNUSABLE;
}
