#include "analyzer/gate/history.h"
#include "analyzer/gate/pages.h"
#include "analyzer/verb.h"

static int history_main(int argc, char **argv)
{
    gboolean json = false, all = false;
    g_autofree char *html = nullptr;
    const GOptionEntry entries[] = {
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &html, "Write the plots as a page", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print every series as JSON", nullptr},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Show every metric and every change", nullptr},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    GError *error = nullptr;
    g_autoptr(cJSON) history = history_build(argv[1], &error);
    if (!history || (html && !history_write_page(history, html, &error)))
        return verb_fail(error);
    if (json)
        json_print(history, stdout);
    else if (g_strcmp0(html, "-") != 0)
        history_print(history, all);
    return EXIT_DONE;
}

VERB(.name = "history", .order = 70, .usage = "FOLDER", .main = history_main,
     .summary = "Show trends over many nights, and where they changed",
     .details = "A night is a folder of runs within FOLDER, or a lone trace.")
