#include "analyzer/gate/check.h"

#include "analyzer/gate/run_set.h"
#include "analyzer/gate/spending.h"
#include "analyzer/run/run.h"

const struct ruling_table check_table = {"check", "Scene|Limit|>Budget|>Measured|Result",
                                         (const char *const[]){"shown.scene", "metric",
                                                               "shown.budget", "shown.measured",
                                                               "outcome", nullptr}};

struct checker {
    const struct budgets *budgets;
    cJSON *spendings; /* of each run */
    cJSON *ruling;
    int broken, checked;
};

static const cJSON *entry_of(const cJSON *spending, int64_t window, const char *scene)
{
    JSON_EACH (entry, spending)
        if (json_number(entry, "window") == (double)window &&
            g_strcmp0(json_string(entry, "scene"), scene) == 0)
            return entry;
    return nullptr;
}

/* The median of the runs; NAN unless all of them measured it. */
static double spent(const struct checker *checker, int64_t window, const char *scene,
                    const char *key)
{
    size_t count = 0;
    g_autofree double *values = g_new(double, cJSON_GetArraySize(checker->spendings));
    JSON_EACH (spending, checker->spendings)
        values[count++] = json_number(entry_of(spending, window, scene), key);
    struct summary summary = stats_summarize(values, count);
    return summary.count == count ? summary.p50 : NAN;
}

/* From the first run. */
static const char *note_on(const struct checker *checker, int64_t window, const char *scene,
                           const char *key)
{
    static const char *const swayed_by_hitches[] = {"frame_ms.max", "frame_ms.p99", "fps.low_1",
                                                    "fps.low_0_1", nullptr};
    const cJSON *notes = json_get(entry_of(checker->spendings->child, window, scene), "notes");
    return json_text(notes, g_strv_contains(swayed_by_hitches, key) ? "hitches" : key);
}

static void add_finding(struct checker *checker, const cJSON *row, const char *note)
{
    cJSON *finding = ruling_add_finding(checker->ruling, RULING_FAIL, "%s in %s %s.%s%s",
                                        json_text(row, "metric"), json_text(row, "shown.scene"),
                                        json_text(row, "text"), *note ? " " : "", note);
    json_add_string(finding, "metric", json_text(row, "metric"));
    checker->broken++;
}

static void check_limit(struct checker *checker, const struct limit *limit, int64_t window,
                        const char *scene)
{
    double value = spent(checker, window, scene, limit->key);
    bool kept = limit->is_floor ? value >= limit->value : value <= limit->value;
    cJSON *row = ruling_add_row(checker->ruling, kept ? RULING_PASS : RULING_FAIL, true);
    json_add_number(row, "window", (double)window);
    json_add_string(row, "scene", scene);
    json_add_string(row, "metric", limit->key);
    json_add_string(row, "outcome", kept ? "kept" : isnan(value) ? "unmeasured" : "broken");
    json_add_number(row, "budget", limit->value);
    json_add_number(row, "measured", value);
    cJSON *shown = json_add_object(row, "shown");
    json_add_string(shown, "scene", scene_title(window, scene ? scene : "the whole run"));
    json_add_printf(shown, "budget", "at %s %s", limit->is_floor ? "least" : "most",
                    format_value(limit->value, limit->unit).text);
    json_add_string(shown, "measured", format_value(value, limit->unit).text);
    json_add_printf(row, "text", "%s %s, and its budget is %s", isnan(value) ? "was" : "is",
                    isnan(value) ? "not measured" : json_text(shown, "measured"),
                    json_text(shown, "budget"));
    checker->checked++;
    if (!kept)
        add_finding(checker, row, note_on(checker, window, scene, limit->key));
}

static bool applies(const struct budgets *budgets, const struct limit *limit,
                    const struct scene_runs *scene)
{
    if (g_strcmp0(limit->scene, EVERY_SCENE) != 0)
        return g_strcmp0(limit->scene, scene->name) == 0;
    return scene->played->len && !g_str_equal(scene->name, SCENE_STARTUP) &&
           !budgets_find(budgets, scene->name, limit->key);
}

static void check_limits(struct checker *checker, const GPtrArray *scenes)
{
    const GArray *limits = checker->budgets->limits;
    g_autoptr(GHashTable) windows_seen = g_hash_table_new(nullptr, nullptr);
    for (size_t i = 0; i < scenes->len; i++) {
        const struct scene_runs *scene = scenes->pdata[i];
        bool is_new_window = g_hash_table_add(windows_seen, (void *)scene->window);
        for (size_t j = 0; is_new_window && j < limits->len; j++)
            if (!g_array_index(limits, struct limit, j).scene)
                check_limit(checker, &g_array_index(limits, struct limit, j), scene->window,
                            nullptr);
        for (size_t j = 0; j < limits->len; j++) {
            const struct limit *limit = &g_array_index(limits, struct limit, j);
            if (applies(checker->budgets, limit, scene))
                check_limit(checker, limit, scene->window, scene->name);
        }
    }
}

static bool has_every_scene(const struct budgets *budgets, const GPtrArray *scenes,
                            const char *path, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < scenes->len; i++)
        g_ptr_array_add(names, (void *)((const struct scene_runs *)scenes->pdata[i])->name);
    for (size_t i = 0; i < budgets->limits->len; i++) {
        const char *scene = g_array_index(budgets->limits, struct limit, i).scene;
        if (scene && !g_str_equal(scene, EVERY_SCENE) && !g_ptr_array_find(names, scene, nullptr))
            return error_set(
                error, "the budgets name scene '%s', but %s has none (the nearest is '%s')", scene,
                path, nearest_name(scene, (const char *const *)names->pdata, names->len));
    }
    return true;
}

static void review_runs(const struct checker *checker, const GPtrArray *runs, const char *path)
{
    g_autofree char *shown_path = clean_line(text_of(path)), *build = run_set_build(runs);
    json_add_printf(json_get(checker->ruling, "subjects"), nullptr, "checked: %s, %s of %s",
                    shown_path, format_count(runs->len, "run").text, build);
    for (size_t i = 0; i < runs->len; i++) {
        const struct digest *run = runs->pdata[i];
        if (run->died && !checker->budgets->allow_kill)
            ruling_add_finding(checker->ruling, RULING_FAIL,
                               "The app crashed or was killed in %s. If its runs are meant to end "
                               "so, add \"allow_kill\": true to the budgets.",
                               run->name);
        else if (!run->died && !run->complete)
            ruling_add_finding(checker->ruling, RULING_UNSURE,
                               "Part of %s is missing; the rest was checked.", run->name);
    }
}

static void conclude(const struct checker *checker, const struct ruling_flags *flags)
{
    enum status status = ruling_status(checker->ruling);
    struct short_text budgets = format_count(checker->checked, "budget");
    g_autofree char *summary =
        checker->broken
            ? g_strdup_printf("Failed: %d of %s not kept.", checker->broken, budgets.text)
            : g_strdup_printf(
                  "%s %s kept.",
                  (const char *[]){"Passed:", "Inconclusive, though", "Failed, though"}[status],
                  budgets.text);
    ruling_conclude(checker->ruling, flags,
                    (const char *[]){"pass", "inconclusive", "fail"}[status], summary);
}

/* Explaining a count takes another reading of the trace. */
static bool limits_counts(const struct budgets *budgets)
{
    for (size_t i = 0; i < budgets->limits->len; i++)
        for (enum metric metric = 0; !metric_is_time(metric); metric++)
            if (g_str_equal(g_array_index(budgets->limits, struct limit, i).key,
                            metric_table[metric].key))
                return true;
    return false;
}

cJSON *check_build(const struct budgets *budgets, const char *path,
                   const struct ruling_flags *flags, GError **error)
{
    g_autoptr(GPtrArray) runs = run_set_list_some(path, error);
    g_autoptr(cJSON) spendings = cJSON_CreateArray();
    for (size_t i = 0; runs && i < runs->len; i++)
        if (!cJSON_AddItemToArray(
                spendings, spending_of(runs->pdata[i], i == 0 && limits_counts(budgets), error)))
            return nullptr;
    g_autoptr(GPtrArray) scenes = runs ? run_set_scenes(runs) : nullptr;
    if (!scenes || !has_every_scene(budgets, scenes, path, error))
        return nullptr;
    g_autoptr(cJSON) ruling = ruling_create();
    struct checker checker = {budgets, spendings, ruling, 0, 0};
    review_runs(&checker, runs, path);
    check_limits(&checker, scenes);
    if (!checker.checked) {
        error_set(error, "%s has no frames after startup, so there is nothing to judge", path);
        return nullptr;
    }
    conclude(&checker, flags);
    return g_steal_pointer(&ruling);
}
