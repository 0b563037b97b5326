#include "analyzer/common/output.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/shaders/ledger.h"
#include "analyzer/shaders/names.h"
#include "analyzer/shaders/warmup.h"
#include "analyzer/verb.h"
#include "analyzer/warm/workers.h"

enum { MOST_LISTED = 20 };

static bool write_list(struct run *run, const char *path, GError **error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    g_autoptr(cJSON) list = cJSON_CreateObject();
    json_add_string(list, "app", run->app);
    warmup_add_json(list, run, SIZE_MAX);
    progress_clear();
    json_print(list, output.file);
    return output_commit(&output, error);
}

static void add_problem(GPtrArray *problems, struct run *run, int64_t program, const char *why)
{
    g_autofree char *clean = clean_line(text_of(why));
    g_ptr_array_add(problems, g_strdup_printf("%s: %s", program_title(run, program), clean));
}

static const char *why_no_recipe(const struct account *account)
{
    if (!account->variant->hash)
        return "it has no source to build from";
    if (account->from_binary)
        return "it came as a binary";
    if (account->first && account->first->step->step == BUILD_ASSEMBLY)
        return "it is an assembly program";
    return "the trace has lost its link";
}

/* Programs that the app used, and that the trace does not say how to build or draw with. */
static void add_unrecorded(GPtrArray *problems, struct run *run, const GArray *jobs)
{
    g_autoptr(GHashTable) linked = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) drawn = g_hash_table_new(nullptr, nullptr);
    for (size_t i = 0; i < jobs->len; i++)
        g_hash_table_add(linked, (void *)g_array_index(jobs, struct job, i).link->program);
    size_t count;
    const struct record_draw_recipe *draws = RECORDS(&run->trace, draw_recipe, &count);
    for (size_t i = 0; i < count; i++) {
        for (struct cursor ids = cursor_over(draws[i].links); cursor_has_more(&ids);) {
            const struct record_link_recipe *link =
                DEFINITION(&run->trace, link_recipe, (int64_t)cursor_varint(&ids));
            g_hash_table_add(drawn, link ? (void *)link->program : (void *)UNMEASURED);
        }
    }
    const GPtrArray *accounts = ledger_of(run)->accounts;
    for (size_t i = 0; i < accounts->len; i++) {
        const struct account *account = accounts->pdata[i];
        int64_t hash = account->variant->hash;
        if (account->uses && !g_hash_table_contains(linked, (void *)hash))
            add_problem(problems, run, hash, why_no_recipe(account));
        else if (account->uses && !g_hash_table_contains(drawn, (void *)hash))
            add_problem(problems, run, hash, "the trace has none of its draw states");
    }
}

/* False if there was work, and none of it could be done. */
static bool print_results(struct run *run, const GArray *jobs, const struct results *results,
                          double ms)
{
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    double programs = 0, draws = 0;
    for (size_t i = 0; i < jobs->len; i++) {
        const struct outcome *outcome = &results->outcomes[i];
        programs += outcome->linked && outcome->done;
        draws += outcome->draws;
        if (*outcome->problem)
            add_problem(problems, run, g_array_index(jobs, struct job, i).link->program,
                        outcome->problem);
    }
    add_unrecorded(problems, run, jobs);
    printf("Warmed %s and %s%s%s in %s.\n", format_count(programs, "program").text,
           format_count(draws, "draw state").text, *results->renderer ? " on " : "",
           trace_text(&run->trace, text_of(results->renderer)), format_ms(ms).text);
    if (problems->len)
        print_heading(stdout, "Could not rebuild %s", format_count(problems->len, "program").text);
    for (size_t i = 0; i < MIN(problems->len, MOST_LISTED); i++)
        print_wrapped(stdout, "  ", "%s", (char *)problems->pdata[i]);
    if (problems->len > MOST_LISTED)
        printf("  and %s more\n", format_number(problems->len - MOST_LISTED, 0).text);
    return programs || !problems->len;
}

static bool cache_is_off(void)
{
    const char *value = g_getenv("MESA_SHADER_CACHE_DISABLE");
    return value && *value && strchr("1tTyY", *value);
}

static bool warm(struct run *run, GError **error)
{
    if (!run->options.shader_sources && !(run->trace.types & RECORD_BIT(link_recipe)))
        return error_set(error,
                         "%s has no shader sources; record one with GPUTRACE_SHADER_SOURCES=1, or "
                         "`gputrace run --shader-sources=1`",
                         run->trace.path);
    if (cache_is_off())
        return error_set(error, "MESA_SHADER_CACHE_DISABLE is set, so there is no cache to fill");
    /* Mesa's workarounds for an app are part of its cache key. */
    if (run->app)
        g_setenv("MESA_DRICONF_EXECUTABLE_OVERRIDE", run->app, false);
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GArray) jobs = jobs_of(run);
    struct results results = {};
    trace_end_threads(&run->trace);
    bool done =
        workers_run(jobs, &run->trace, &results, error) &&
        (print_results(run, jobs, &results, (double)(g_get_monotonic_time() - start_us) / 1e3) ||
         error_set(error, "none of the programs could be rebuilt"));
    g_free(results.outcomes);
    return done;
}

static int warm_main(int argc, char **argv)
{
    gboolean list = false;
    g_autofree char *path = nullptr;
    const GOptionEntry entries[] = {
        {"list", 0, 0, G_OPTION_ARG_NONE, &list,
         "Warm nothing; give each scene's warm-up list as JSON", nullptr},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "Write the list to this file", "FILE"},
        {0}};
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    if (path && !list)
        return verb_usage_error("--output goes with --list");
    GError *error = nullptr;
    struct run *run = run_open(argv[1], &error);
    bool done = run && (list ? write_list(run, path, &error) : warm(run, &error));
    run_close(run);
    fflush(stdout);
    return done ? EXIT_DONE : verb_fail(error);
}

VERB(.name = "warm", .order = 100, .usage = "TRACE", .main = warm_main,
     .summary = "Fill the driver's shader cache, so that the next launch does not stall",
     .details = "Record the trace with `gputrace run --shader-sources=1`. Run warm as the app's "
                "user, with\nthe app's cache and driver settings in the environment.")
