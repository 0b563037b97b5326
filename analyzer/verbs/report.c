#include "analyzer/common/output.h"
#include "analyzer/html/html.h"
#include "analyzer/verb.h"

static bool write_page(struct run *run, const cJSON *report, const char *path, GError **error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    html_write_report(run, report, output.file);
    return output_commit(&output, error);
}

static int report_main(int argc, char **argv)
{
    gboolean json = false;
    g_autofree char *page = nullptr;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the report as JSON", nullptr},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &page, "Write it as one page that works offline",
         "FILE"},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    if (json && page)
        return verb_usage_error("give --json or --html, not both");
    GError *error = nullptr;
    struct run *run = run_open(argv[1], &error);
    if (!run)
        return verb_fail(error);
    g_autoptr(cJSON) report = report_build(run);
    if (page)
        write_page(run, report, page, &error);
    else if (json)
        json_print(report, stdout);
    else
        report_print(report, false, stdout);
    run_close(run);
    return error ? verb_fail(error) : EXIT_DONE;
}

VERB(.name = "report", .order = 20, .usage = "TRACE", .main = report_main,
     .summary = "Say what stuttered and why, worst first")
