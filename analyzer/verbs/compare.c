#include "analyzer/gate/comparison.h"
#include "analyzer/gate/pages.h"
#include "analyzer/verb.h"

static int compare_main(int argc, char **argv)
{
    g_auto(ruling_flags) flags = {};
    g_autofree char *html = nullptr;
    const GOptionEntry entries[] = {
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &html, "Write the result as a page", "FILE"},
        RULING_ENTRIES(flags),
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags.all, "Show unchanged metrics too", nullptr},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 2, 2) || !ruling_flags_agree(&flags))
        return EXIT_UNUSABLE;
    GError *error = nullptr;
    g_autoptr(cJSON) comparison = comparison_build(argv[1], argv[2], &flags, &error);
    if (!comparison || (html && !comparison_write_page(comparison, html, &error)))
        return verb_fail(error);
    flags.stdout_is_taken = g_strcmp0(html, "-") == 0;
    return ruling_deliver(comparison, &comparison_table, &flags);
}

VERB(.name = "compare", .order = 50, .usage = "BASE NEW", .main = compare_main,
     .summary = "Say whether a build got slower, and what made it so",
     .details =
         "Each side is a trace or a folder of repeated runs. Counts need one run a side, and\n"
         "times about ten. Exit status: 0 no regression shown, 1 a regression, 2 bad input.")
