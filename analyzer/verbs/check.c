#include "analyzer/gate/check.h"
#include "analyzer/verb.h"

static int check_main(int argc, char **argv)
{
    g_auto(ruling_flags) flags = {};
    g_autofree char *budgets_path = nullptr;
    const GOptionEntry entries[] = {
        {"budgets", 0, 0, G_OPTION_ARG_FILENAME, &budgets_path, "The limits, as JSON", "FILE"},
        RULING_ENTRIES(flags),
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1) || !ruling_flags_agree(&flags))
        return EXIT_UNUSABLE;
    if (!budgets_path)
        return verb_usage_error("check needs --budgets FILE");
    GError *error = nullptr;
    struct budgets budgets;
    g_autoptr(cJSON) ruling = budgets_init(&budgets, budgets_path, &error)
                                  ? check_build(&budgets, argv[1], &flags, &error)
                                  : nullptr;
    budgets_finish(&budgets);
    return ruling ? ruling_deliver(ruling, &check_table, &flags) : verb_fail(error);
}

VERB(.name = "check", .order = 60, .usage = "TRACE", .main = check_main,
     .summary = "Hold a run against absolute limits, per scene",
     .details = "Budgets look like this; the scene \"*\" is every scene but startup:\n"
                "  {\"hitches\": 0, \"scenes\": {\"boss\": {\"frame_ms\": {\"p99\": 20}, "
                "\"fps\": {\"avg\": 60}}}}\n"
                "For a folder of runs, the median is checked.\n"
                "Exit status: 0 all kept, 1 a budget broken or unmeasured, 2 bad input.")
