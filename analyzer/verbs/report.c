#include "analyzer/report.h"
#include "analyzer/verb.h"

static int report_main(int argc, char **argv)
{
    gboolean json = false;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the report as JSON", NULL},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    GError *error = NULL;
    struct run *run = run_open(argv[1], &error);
    if (!run)
        return verb_fail(error);
    g_autoptr(cJSON) report = report_build(run);
    if (json)
        json_print(report, stdout);
    else
        report_print(report, false, stdout);
    run_close(run);
    return EXIT_DONE;
}

VERB(.name = "report", .order = 20, .usage = "TRACE", .main = report_main,
     .summary = "Say what stuttered and why, worst first")
