#include "analyzer/gate/comparison.h"

#include "analyzer/gate/sides.h"
#include "analyzer/gate/story.h"

#include <math.h>

const struct ruling_table comparison_table = {
    "compare", "Scene|Metric|>Base|>New|>Change|Result",
    (const char *const[]){"shown.scene", "shown.metric", "shown.base", "shown.new", "shown.change",
                          "outcome", nullptr}};

static const char *const outcome_names[] = {
    [OUTCOME_UNCHANGED] = "unchanged", [OUTCOME_IMPROVED] = "improved",
    [OUTCOME_TRADED] = "traded",       [OUTCOME_UNRESOLVED] = "unresolved",
    [OUTCOME_SUSPECT] = "suspect",     [OUTCOME_REGRESSED] = "regressed",
};

/* Noise in a part of the frame leaves the verdict alone, as long as the whole is settled. */
static enum status status_of_change(const struct change *change)
{
    enum outcome outcome = change->shift.outcome;
    if (outcome == OUTCOME_REGRESSED)
        return RULING_FAIL;
    bool open = outcome == OUTCOME_UNRESOLVED && change->metric == METRIC_FRAME_MS;
    return open || outcome == OUTCOME_SUSPECT ? RULING_UNSURE : RULING_PASS;
}

static bool has_moved(const struct change *change)
{
    return change->shift.outcome != OUTCOME_UNCHANGED &&
           change->shift.outcome != OUTCOME_UNRESOLVED;
}

static struct episode episode_of(const struct change *change)
{
    struct episode episode = {scene_title(change->base->window, change->base->name),
                              change->metric,
                              change->shift.outcome,
                              change->before,
                              change->after,
                              .culprit = {}};
    if (has_moved(change))
        episode.culprit = blame_for(change->base, change->new, change->metric,
                                    change->after > change->before ? 1 : -1);
    return episode;
}

static void add_runs(cJSON *row, const char *key, const struct scene_runs *scene,
                     enum metric metric)
{
    g_autofree double *values = SCENE_COLUMN(scene, values[metric]);
    cJSON *array = json_add_array(row, key);
    for (size_t i = 0; i < scene->played->len; i++)
        json_add_number(array, nullptr, values[i]);
}

static void add_shown(cJSON *row, const struct episode *episode)
{
    const struct metric_info *info = &metric_table[episode->metric];
    cJSON *shown = json_add_object(row, "shown");
    json_add_string(shown, "scene", episode->scene);
    json_add_string(shown, "metric", info->title);
    json_add_string(shown, "base", format_value(episode->before, info->unit).text);
    json_add_string(shown, "new", format_value(episode->after, info->unit).text);
    json_add_string(shown, "change",
                    format_change(episode->before, episode->after, info->unit).text);
    json_add_printf(row, "text", "%s: %s to %s%s%s", json_text(row, "outcome"),
                    json_text(shown, "base"), json_text(shown, "new"),
                    episode->culprit.text ? "; " : "",
                    episode->culprit.text ? episode->culprit.text : "");
}

static void add_row(cJSON *ruling, const struct change *change, const struct episode *episode)
{
    cJSON *row = ruling_add_row(ruling, status_of_change(change),
                                has_moved(change) || change->metric == METRIC_FRAME_MS);
    json_add_number(row, "window", (double)change->base->window);
    json_add_string(row, "scene", change->base->name);
    json_add_string(row, "metric", metric_table[change->metric].key);
    json_add_string(row, "unit", unit_name(metric_table[change->metric].unit));
    json_add_string(row, "outcome", outcome_names[change->shift.outcome]);
    json_add_number(row, "base", change->before);
    json_add_number(row, "new", change->after);
    json_add_number(row, "change",
                    change->after == change->before ? 0 : change->after / change->before - 1);
    cJSON_AddNumberToObject(row, "p", change->shift.p);
    json_add_number(row, "machine",
                    metric_is_time(change->metric) ? change->shift.machine_up : NAN);
    json_add_number(row, "more_runs", change->shift.more_runs);
    blame_add_json(row, episode->culprit);
    add_runs(row, "base_runs", change->base, change->metric);
    add_runs(row, "new_runs", change->new, change->metric);
    add_shown(row, episode);
}

static void add_story(cJSON *ruling, const struct story *story)
{
    enum outcome outcome = story->largest.kind;
    g_autofree char *text = story_text(story);
    const char *rider = outcome == OUTCOME_SUSPECT  ? " That may be noise."
                        : outcome == OUTCOME_TRADED ? " The frame as a whole is faster."
                                                    : "";
    enum status status = outcome == OUTCOME_REGRESSED ? RULING_FAIL
                         : outcome == OUTCOME_SUSPECT ? RULING_UNSURE
                                                      : RULING_PASS;
    story_add_json(ruling_add_finding(ruling, status, "%s.%s", text, rider), story);
}

/* What keeps the comparison from a clear answer. */
struct doubt {
    size_t scenes; /* whose frame time is unresolved */
    bool machine;
    bool is_moot;                          /* something has regressed anyway */
    double runs_to_clear, runs_to_convict; /* every open frame time; the likeliest suspect */
};

static void note_doubt(struct doubt *doubt, const struct change *change)
{
    doubt->is_moot |= status_of_change(change) == RULING_FAIL;
    if (status_of_change(change) != RULING_UNSURE)
        return;
    if (change->shift.outcome == OUTCOME_SUSPECT) {
        doubt->runs_to_convict = fmin(doubt->runs_to_convict, change->shift.more_runs);
    } else {
        doubt->runs_to_clear = fmax(doubt->runs_to_clear, change->shift.more_runs);
        doubt->scenes++;
        doubt->machine |= isnan(change->shift.more_runs);
    }
}

static void add_doubt(cJSON *ruling, const struct doubt *doubt, const struct sides *sides)
{
    if (!doubt->scenes || doubt->is_moot)
        return;
    const char *reason =
        MIN(sides->base.runs->len, sides->new.runs->len) < 2 ? "one run says nothing of the noise"
        : doubt->machine && !sides_conditions(sides).interleaved
            ? "the machine's own speed differed between the sides. Run the two builds in turns"
            : "the runs are too few for their noise";
    cJSON *finding = ruling_add_finding(ruling, RULING_UNSURE,
                                        "A 10%% longer frame time is not ruled out in %s: %s.",
                                        format_count((double)doubt->scenes, "scene").text, reason);
    json_add_string(finding, "metric", metric_table[METRIC_FRAME_MS].key);
}

static struct doubt add_changes(cJSON *ruling, const GArray *changes)
{
    struct doubt doubt = {.runs_to_clear = NAN, .runs_to_convict = NAN};
    g_autoptr(GPtrArray) stories = stories_create();
    for (size_t i = 0; i < changes->len; i++) {
        const struct change *change = &g_array_index(changes, struct change, i);
        if (isnan(change->before) != isnan(change->after))
            ruling_warn(ruling, "%s was not measured in %s, and was not compared.",
                        metric_table[change->metric].title, isnan(change->after) ? "new" : "base");
        if (!change_is_measured(change))
            continue;
        struct episode episode = episode_of(change);
        add_row(ruling, change, &episode);
        note_doubt(&doubt, change);
        if (has_moved(change))
            stories_add(stories, episode);
    }
    stories_settle(stories);
    /* Beside a proven regression, what might be noise is left to the table. */
    for (size_t i = 0; i < stories->len; i++) {
        const struct story *story = stories->pdata[i];
        if (!doubt.is_moot || story->largest.kind != OUTCOME_SUSPECT)
            add_story(ruling, story);
    }
    return doubt;
}

static const cJSON *first_culprit(const cJSON *ruling)
{
    JSON_EACH (finding, json_get(ruling, "findings"))
        if (status_of(finding) == RULING_FAIL && json_string(finding, "culprit.name"))
            return json_get(finding, "culprit");
    return nullptr;
}

static void conclude(cJSON *ruling, const struct ruling_flags *flags, double more_runs)
{
    enum status status = ruling_status(ruling);
    const cJSON *culprit = first_culprit(ruling);
    g_autoptr(GString) summary =
        g_string_new((const char *[]){"No regression.", "Inconclusive.", "Regression."}[status]);
    if (culprit)
        g_string_append_printf(summary, " The likeliest culprit: %s.", json_text(culprit, "text"));
    if (status == RULING_UNSURE && more_runs > 0)
        g_string_append_printf(summary, " About %s on each side should settle it.",
                               format_count(more_runs, "more run").text);
    cJSON_AddItemToObject(ruling, "culprit",
                          culprit ? cJSON_Duplicate(culprit, true) : cJSON_CreateNull());
    json_add_number(ruling, "more_runs", status == RULING_UNSURE ? more_runs : NAN);
    ruling_conclude(ruling, flags, (const char *[]){"pass", "inconclusive", "regression"}[status],
                    summary->str);
}

static bool compares_frames(const GArray *changes)
{
    for (size_t i = METRIC_FRAME_MS; i < changes->len; i += METRIC_COUNT)
        if (change_is_measured(&g_array_index(changes, struct change, i)))
            return true;
    return false;
}

static cJSON *rule_on(const struct sides *sides, const struct ruling_flags *flags, GError **error)
{
    struct conditions conditions = sides_conditions(sides);
    g_autoptr(GArray) changes = changes_between(sides->base.scenes, sides->new.scenes, conditions);
    g_autoptr(cJSON) ruling = ruling_create();
    sides_review(sides, ruling);
    cJSON_AddBoolToObject(ruling, "interleaved", conditions.interleaved);
    if (!compares_frames(changes) && ruling_status(ruling) != RULING_FAIL) {
        error_set(error, "%s and %s have no scene in common with frames after startup",
                  sides->base.path, sides->new.path);
        return nullptr;
    }
    struct doubt doubt = add_changes(ruling, changes);
    add_doubt(ruling, &doubt, sides);
    double runs_to_clear = doubt.machine ? NAN : doubt.runs_to_clear;
    conclude(ruling, flags, isnan(doubt.runs_to_convict) ? runs_to_clear : doubt.runs_to_convict);
    return g_steal_pointer(&ruling);
}

cJSON *comparison_build(const char *base_path, const char *new_path,
                        const struct ruling_flags *flags, GError **error)
{
    struct sides sides;
    cJSON *ruling =
        sides_init(&sides, base_path, new_path, error) ? rule_on(&sides, flags, error) : nullptr;
    sides_finish(&sides);
    return ruling;
}
