#include "analyzer/gate/history.h"

#include "analyzer/common/stats.h"
#include "analyzer/gate/change.h"
#include "analyzer/gate/nights.h"
#include "analyzer/gate/steps.h"
#include "analyzer/gate/story.h"

enum { SCHEMA = 1 };

/* A step in one series, until it is explained. */
struct event {
    int64_t window;
    const char *scene;
    enum metric metric;
    struct step step;
};

struct archive {
    GPtrArray *nights;
    GPtrArray *scenes; /* run_set_scenes of each night */
    GArray *events;
    cJSON *history;
};

static const struct night *night_at(const struct archive *archive, size_t index)
{
    return archive->nights->pdata[index];
}

static void destroy_array(void *array)
{
    g_ptr_array_unref(array);
}

static void index_scenes(struct archive *archive)
{
    g_ptr_array_set_size(archive->scenes, 0);
    for (size_t i = 0; i < archive->nights->len; i++)
        g_ptr_array_add(archive->scenes, run_set_scenes(night_at(archive, i)->runs));
}

static double *series_of(const struct archive *archive, const struct scene_runs *scene,
                         enum metric metric)
{
    double *values = g_new0(double, archive->nights->len + 1);
    for (size_t i = 0; i < archive->nights->len; i++) {
        const struct scene_runs *own =
            scene_runs_find(archive->scenes->pdata[i], scene->window, scene->name);
        values[i] = own ? scene_value(own, metric) : NAN;
    }
    return values;
}

/* The runs of a scene on the nights from `first` up to `end`. The caller frees `played`. */
static struct scene_runs pooled(const struct archive *archive, const struct event *event,
                                size_t first, size_t end)
{
    struct scene_runs pool = {event->window, event->scene, 0, g_ptr_array_new()};
    for (size_t i = first; i < end; i++) {
        const struct scene_runs *own =
            scene_runs_find(archive->scenes->pdata[i], event->window, event->scene);
        if (own)
            g_ptr_array_extend(pool.played, own->played, nullptr, nullptr);
    }
    return pool;
}

/* Asks the witnesses of the nights around a step, whose two levels run from `first` up to `end`. */
static bool machine_explains(const struct archive *archive, const struct event *event, size_t first,
                             size_t end)
{
    enum { NIGHTS_ASKED = 10 };
    size_t at = event->step.at;
    struct scene_runs before = pooled(archive, event, MAX(first, at - MIN(at, NIGHTS_ASKED)), at);
    struct scene_runs after = pooled(archive, event, at, MIN(end, at + NIGHTS_ASKED));
    struct conditions conditions = {
        .same_driver = run_set_fact(night_at(archive, event->step.previous)->runs, FACT_DRIVER) ==
                       run_set_fact(night_at(archive, at)->runs, FACT_DRIVER)};
    struct change change = change_of(&before, &after, event->metric, conditions);
    g_ptr_array_unref(before.played);
    g_ptr_array_unref(after.played);
    return shift_is_the_machines(&change.shift);
}

static void add_steps(struct archive *archive, cJSON *series, struct event event,
                      const double *values, double frame_ms)
{
    struct step_rule rule = {metric_table[event.metric].least_share,
                             metric_least_size(event.metric, frame_ms),
                             metric_is_time(event.metric)};
    g_autoptr(GArray) steps = steps_find(values, archive->nights->len, rule);
    bool notable = event.metric == METRIC_FRAME_MS;
    cJSON *list = json_add_array(series, "steps");
    for (size_t i = 0; i < steps->len; i++) {
        event.step = g_array_index(steps, struct step, i);
        size_t first = i ? g_array_index(steps, struct step, i - 1).at : 0;
        size_t end =
            i + 1 < steps->len ? g_array_index(steps, struct step, i + 1).at : archive->nights->len;
        bool machine = rule.noisy && machine_explains(archive, &event, first, end);
        cJSON *json = json_add_object(list, nullptr);
        json_add_number(json, "night", (double)event.step.at);
        json_add_number(json, "before", event.step.before);
        json_add_number(json, "after", event.step.after);
        cJSON_AddBoolToObject(json, "confirmed", event.step.confirmed);
        cJSON_AddBoolToObject(json, "machine", machine);
        if (!machine)
            g_array_append_val(archive->events, event);
        notable |= !machine;
    }
    cJSON_AddBoolToObject(series, "notable", notable);
}

static void add_scene(struct archive *archive, const struct scene_runs *scene)
{
    size_t count = archive->nights->len;
    g_autofree double *frame_times = series_of(archive, scene, METRIC_FRAME_MS);
    double frame_ms = stats_median(frame_times, count);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (isnan(scene_value(scene, metric)))
            continue;
        double *values = series_of(archive, scene, metric);
        cJSON *series = json_add_object(json_get(archive->history, "series"), nullptr);
        json_add_number(series, "window", (double)scene->window);
        json_add_string(series, "scene", scene->name);
        json_add_string(series, "scene_title", scene_title(scene->window, scene->name));
        json_add_string(series, "metric", metric_table[metric].key);
        json_add_string(series, "title", metric_table[metric].title);
        json_add_string(series, "unit", unit_name(metric_table[metric].unit));
        cJSON *list = json_add_array(series, "values");
        for (size_t i = 0; i < count; i++)
            json_add_number(list, nullptr, values[i]);
        add_steps(archive, series, (struct event){scene->window, scene->name, metric, .step = {}},
                  values, frame_ms);
        g_free(values);
    }
}

static void add_series(struct archive *archive)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (size_t i = 0; i < archive->nights->len; i++)
        g_ptr_array_extend(runs, night_at(archive, i)->runs, nullptr, nullptr);
    g_autoptr(GPtrArray) scenes = run_set_scenes(runs);
    for (size_t i = 0; i < scenes->len; i++)
        add_scene(archive, scenes->pdata[i]);
}

/* Only the nights on both sides of a step are read in full. */
static void load_shares(struct archive *archive)
{
    bool *needed = g_new0(bool, archive->nights->len);
    for (size_t i = 0; i < archive->events->len; i++) {
        const struct event *event = &g_array_index(archive->events, struct event, i);
        needed[event->step.previous] = needed[event->step.at] = true;
    }
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (size_t i = 0; i < archive->nights->len; i++)
        if (needed[i])
            g_ptr_array_extend(runs, night_at(archive, i)->runs, nullptr, nullptr);
    g_free(needed);
    run_set_load(runs, &(struct reading){.with_shares = true});
    index_scenes(archive);
}

static struct episode explain(const struct archive *archive, const struct event *event)
{
    const struct step *step = &event->step;
    struct episode episode = {scene_title(event->window, event->scene),
                              event->metric,
                              step->confirmed,
                              step->before,
                              step->after,
                              .culprit = {}};
    const struct scene_runs *before =
        scene_runs_find(archive->scenes->pdata[event->step.previous], event->window, event->scene);
    const struct scene_runs *after =
        scene_runs_find(archive->scenes->pdata[step->at], event->window, event->scene);
    if (before && after)
        episode.culprit =
            blame_for(before, after, event->metric, step->after > step->before ? 1 : -1);
    return episode;
}

static void add_change(const struct archive *archive, size_t index, const struct story *story)
{
    const struct night *night = night_at(archive, index);
    bool confirmed = story->largest.kind;
    g_autofree char *text = story_text(story);
    cJSON *change = json_add_object(json_get(archive->history, "changes"), nullptr);
    json_add_string(change, "night", night->name);
    json_add_string(change, "label", run_set_fact(night->runs, FACT_LABEL));
    json_add_string(change, "build_id", run_set_fact(night->runs, FACT_BUILD_ID));
    json_add_printf(change, "text", "%s.%s", text, confirmed ? "" : " So far that is one night.");
    cJSON_AddBoolToObject(change, "confirmed", confirmed);
    story_add_json(change, story);
}

/* Newest first. Returns the number of nights with a change. */
static size_t add_changes(const struct archive *archive)
{
    size_t nights_changed = 0;
    for (size_t index = archive->nights->len; index-- > 0;) {
        g_autoptr(GPtrArray) stories = stories_create();
        for (size_t i = 0; i < archive->events->len; i++) {
            const struct event *event = &g_array_index(archive->events, struct event, i);
            if (event->step.at == index)
                stories_add(stories, explain(archive, event));
        }
        stories_settle(stories);
        for (size_t i = 0; i < stories->len; i++)
            add_change(archive, index, stories->pdata[i]);
        nights_changed += stories->len > 0;
    }
    return nights_changed;
}

static void add_night(const struct archive *archive, size_t index)
{
    const struct night *night = night_at(archive, index);
    cJSON *json = json_add_object(json_get(archive->history, "nights"), nullptr);
    json_add_string(json, "name", night->name);
    json_add_number(json, "started_unix", floor(((struct digest *)night->runs->pdata[0])->started));
    run_set_add_json(json, night->runs);
    for (enum fact fact = 0; index > 0 && fact < FACT_LABEL; fact++) {
        const char *before = run_set_fact(night_at(archive, index - 1)->runs, fact);
        const char *after = run_set_fact(night->runs, fact);
        if (before && after && before != after)
            json_add_printf(json_get(archive->history, "warnings"), nullptr,
                            "The %s changed on %s, from %s to %s.", fact_title(fact), night->name,
                            before, after);
    }
}

static void add_summary(const struct archive *archive, size_t nights_changed)
{
    size_t count = archive->nights->len;
    g_autoptr(GString) text = g_string_new(format_count((double)count, "night").text);
    if (count == 1)
        g_string_append(text, ", so there is no trend yet.");
    else if (!nights_changed)
        g_string_append(text, " with no change.");
    else
        g_string_append_printf(text, ", with changes on %zu; the last was %s.", nights_changed,
                               json_text(json_get(archive->history, "changes")->child, "night"));
    cJSON_ReplaceItemInObject(archive->history, "summary", cJSON_CreateString(text->str));
}

cJSON *history_build(const char *folder, GError **error)
{
    g_autoptr(cJSON) history = cJSON_CreateObject();
    json_add_number(history, "schema", SCHEMA);
    cJSON_AddNullToObject(history, "summary");
    for (const char **key = (const char *[]){"changes", "warnings", "nights", "series", nullptr};
         *key; key++)
        json_add_array(history, *key);
    g_autoptr(GPtrArray) nights = nights_load(folder, json_get(history, "warnings"), error);
    if (!nights)
        return nullptr;
    g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func(destroy_array);
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(struct event));
    struct archive archive = {nights, scenes, events, history};
    for (size_t i = 0; i < nights->len; i++)
        add_night(&archive, i);
    index_scenes(&archive);
    add_series(&archive);
    load_shares(&archive);
    add_summary(&archive, add_changes(&archive));
    return g_steal_pointer(&history);
}
