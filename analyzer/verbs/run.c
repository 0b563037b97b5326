#include "analyzer/common/text.h"
#include "analyzer/launch/child.h"
#include "analyzer/launch/preload.h"
#include "analyzer/launch/settings.h"
#include "analyzer/report.h"
#include "analyzer/verb.h"
#include "format/recovery.h"

#include <signal.h>
#include <unistd.h>

static void summarize_trace(const char *path)
{
    g_autoptr(GError) error = nullptr;
    struct run *run = run_open(path, &error);
    if (!run) {
        warn_user("%s", error->message);
        return;
    }
    g_autoptr(cJSON) report = report_build(run);
    g_autofree char *quoted = g_shell_quote(path);
    bool plain = !path[strcspn(path, " \t'\"\\$`&;|<>()*?[]{}!#~")];
    g_autofree char *shown = clean_line(text_of(plain ? path : quoted));
    /* On stderr, so that the app's own output can be piped. */
    fputc('\n', stderr);
    report_print(report, true, stderr);
    fprintf(stderr, "\nIn full: gputrace report %s\n", shown);
    run_close(run);
}

static void summarize(const char *list_path, const char *command)
{
    g_autofree char *list = nullptr;
    g_file_get_contents(list_path, &list, nullptr, nullptr);
    g_auto(GStrv) paths = g_strsplit(list ? list : "", "\n", 0);
    for (char **path = paths; *path; path++)
        if (**path)
            summarize_trace(*path);
    if (!*paths)
        warn_user(
            "no trace: %s drew nothing with OpenGL. If it did show a picture, it used Vulkan, "
            "left the drawing to a process that is still starting or was already running, or "
            "got round LD_PRELOAD (setuid, a sandbox, static linking, RTLD_DEEPBIND)",
            command);
}

static int record(char **command)
{
    GError *error = nullptr;
    g_autofree char *list_path = nullptr;
    int list = g_file_open_tmp("gputrace-run-XXXXXX", &list_path, &error), wait_status;
    if (list < 0) {
        warn_user("there will be no summary: %s", error->message);
        g_clear_error(&error);
    } else {
        close(list);
        g_setenv("GPUTRACE_RUN_LIST", list_path, true);
    }
    bool started = child_run(command, &wait_status, &error);
    signal(SIGPIPE, SIG_IGN); /* a closed stderr must not change the status */
    recovery_sweep();
    if (!started)
        verb_fail(error);
    else if (list_path)
        summarize(list_path, command[0]);
    if (list_path)
        unlink(list_path);
    return child_imitate_end(wait_status);
}

static int run_main(int argc, char **argv)
{
    struct settings settings;
    GError *error = nullptr;
    settings_init(&settings);
    bool ready = settings_prepare_flags(&settings, argc, argv, &error) &&
                 verb_parse(settings.entries, &argc, &argv, 1, INT_MAX) &&
                 settings_export(&settings, &error) && preload_export(&error);
    int status = ready ? record(argv + 1) : error ? verb_fail(error) : EXIT_UNUSABLE;
    settings_finish(&settings);
    return status;
}

VERB(.name = "run", .order = 10, .usage = "-- COMMAND [ARGUMENT…]", .main = run_main,
     .takes_command = true, .summary = "Record an app, and print a summary when it ends",
     .details = "Each option is also a variable, as in GPUTRACE_TARGET_FPS. A flag overrides the "
                "variable,\nand the variable overrides --config. The exit status is the app's.")
