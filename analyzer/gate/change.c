#include "analyzer/gate/change.h"

#include "analyzer/common/stats.h"

/* Runs of different lengths did not draw the same frames, so their counts differ by chance. */
static constexpr double LEAST_SHARE_UNLESS_REPLAYED = 0.10;
/* A few draws take as long as the caches make them, whatever the machine's speed. */
static constexpr double LEAST_WITNESS_MS = 0.05;
static constexpr double LEAST_WITNESS_SHARE = 0.05;
/* Equal builds were seen to differ by this factor while the other witnesses held still. Beyond it,
 * the same number of draws has more likely become dearer. */
static constexpr double MOST_DRIVER_DRIFT = 1.35;

#define SCENE_SUMMARY(scene, member) summary_of(scene, SCENE_COLUMN(scene, member))

static struct summary summary_of(const struct scene_runs *scene, double *column)
{
    g_autofree double *owned = column;
    return stats_summarize(owned, scene->played->len);
}

static struct estimate estimate_from(const struct scene_runs *scene, double *column)
{
    g_autofree double *owned = column;
    return estimate_of(owned, scene->played->len);
}

static bool all_equal(struct summary a, struct summary b)
{
    return fmin(a.min, b.min) == fmax(a.max, b.max);
}

static bool has_grown(const struct scene_runs *from, const struct scene_runs *to,
                      enum metric metric)
{
    const struct metric_info *info = &metric_table[metric];
    struct summary frames_from = SCENE_SUMMARY(from, frames), frames_to = SCENE_SUMMARY(to, frames);
    bool replayed = all_equal(frames_from, frames_to);
    double factor = 1 + fmax(info->least_share, replayed ? 0 : LEAST_SHARE_UNLESS_REPLAYED);
    double low = scene_value(from, metric) + SCENE_SUMMARY(from, slack_above[metric]).p50;
    double high = scene_value(to, metric) - SCENE_SUMMARY(to, slack_below[metric]).p50;
    if (!(high >= low * factor && high - low >= info->least_size))
        return false;
    /* A load that happens once weighs more on each frame of a shorter run. That is no growth. */
    return !info->per_frame || high * frames_to.p50 >= low * frames_from.p50 * factor ||
           SCENE_SUMMARY(to, medians[metric]).p50 > SCENE_SUMMARY(from, medians[metric]).p50;
}

/* Each side's median lies beyond every run of the other side. */
static bool lie_apart(const struct scene_runs *lower, const struct scene_runs *upper,
                      enum metric metric)
{
    struct summary low = SCENE_SUMMARY(lower, values[metric]);
    struct summary high = SCENE_SUMMARY(upper, values[metric]);
    return high.min > low.p50 && high.p50 > low.max;
}

/* One frame of a game says little of another. */
static bool samples_agree(const struct scene_runs *base, const struct scene_runs *new)
{
    enum { ENOUGH_RUNS = 5 };
    return MIN(base->played->len, new->played->len) >= ENOUGH_RUNS ||
           (all_equal(SCENE_SUMMARY(base, frames), SCENE_SUMMARY(new, frames)) &&
            all_equal(SCENE_SUMMARY(base, overdraw_frame), SCENE_SUMMARY(new, overdraw_frame)));
}

static enum outcome count_outcome(const struct scene_runs *base, const struct scene_runs *new,
                                  enum metric metric)
{
    bool is_fair = metric != METRIC_OVERDRAW || samples_agree(base, new);
    if (has_grown(base, new, metric))
        return is_fair && lie_apart(base, new, metric) ? OUTCOME_REGRESSED : OUTCOME_SUSPECT;
    if (is_fair && has_grown(new, base, metric) && lie_apart(new, base, metric))
        return OUTCOME_IMPROVED;
    return OUTCOME_UNCHANGED;
}

static bool driver_is_witness(const struct scene_runs *base, const struct scene_runs *new)
{
    for (enum metric metric = 0; !metric_is_time(metric); metric++)
        if (metric_table[metric].per_frame && count_outcome(base, new, metric) != OUTCOME_UNCHANGED)
            return false;
    return SCENE_SUMMARY(base, witnesses[WITNESS_DRIVER]).p50 >=
           fmax(LEAST_WITNESS_MS, LEAST_WITNESS_SHARE * scene_value(base, METRIC_CPU_MS));
}

static void allow_for(struct change *change, enum witness witness, double most)
{
    shift_allow_for(
        &change->shift, estimate_from(change->base, SCENE_COLUMN(change->base, witnesses[witness])),
        estimate_from(change->new, SCENE_COLUMN(change->new, witnesses[witness])), most);
}

static void allow_for_machine(struct change *change, bool same_driver)
{
    bool driver_tells = same_driver && driver_is_witness(change->base, change->new);
    allow_for(change, WITNESS_CLOCK, INFINITY);
    allow_for(change, WITNESS_SHARED_CORE, INFINITY);
    if (driver_tells)
        allow_for(change, WITNESS_DRIVER, MOST_DRIVER_DRIFT);
    /* Other processes reach a CPU time only through the caches, which the driver's shows better. */
    if (!driver_tells || change->metric < METRIC_APP_CPU_MS)
        allow_for(change, WITNESS_OTHER_LOAD, INFINITY);
}

struct change change_of(const struct scene_runs *base, const struct scene_runs *new,
                        enum metric metric, struct conditions conditions)
{
    struct change change = {base,
                            new,
                            metric,
                            scene_value(base, metric),
                            scene_value(new, metric),
                            .shift = {.p = NAN, .more_runs = NAN}};
    if (!change_is_measured(&change))
        return change;
    if (!metric_is_time(metric)) {
        change.shift.outcome = count_outcome(base, new, metric);
        return change;
    }
    change.shift.base = estimate_from(base, SCENE_COLUMN(base, values[metric]));
    change.shift.new = estimate_from(new, SCENE_COLUMN(new, values[metric]));
    change.shift.least_effect = fmax(metric_table[metric].least_share * change.before,
                                     metric_least_size(metric, scene_value(base, METRIC_FRAME_MS)));
    if (!conditions.interleaved)
        allow_for_machine(&change, conditions.same_driver);
    return change;
}

/* Work that moved from one part of the frame to another, and made the frame faster, is no loss. */
static void excuse_trades(struct change scene[METRIC_COUNT])
{
    if (scene[METRIC_FRAME_MS].shift.outcome != OUTCOME_IMPROVED)
        return;
    for (enum metric part = METRIC_GPU_MS; part <= METRIC_PROCESS_CPU_MS; part++)
        if (scene[part].shift.outcome >= OUTCOME_SUSPECT)
            scene[part].shift.outcome = OUTCOME_TRADED;
}

GArray *changes_between(const GPtrArray *base_scenes, const GPtrArray *new_scenes,
                        struct conditions conditions)
{
    GArray *changes = g_array_new(false, false, sizeof(struct change));
    for (size_t i = 0; i < base_scenes->len; i++) {
        const struct scene_runs *base = base_scenes->pdata[i];
        const struct scene_runs *new = scene_runs_find(new_scenes, base->window, base->name);
        if (!new || !new->played->len || !base->played->len)
            continue;
        for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
            struct change change = change_of(base, new, metric, conditions);
            g_array_append_val(changes, change);
        }
    }
    g_autoptr(GPtrArray) family = g_ptr_array_new();
    for (size_t i = 0; i < changes->len; i++) {
        struct change *change = &g_array_index(changes, struct change, i);
        if (metric_is_time(change->metric) && change_is_measured(change))
            g_ptr_array_add(family, &change->shift);
    }
    shifts_judge((struct shift **)family->pdata, family->len);
    for (size_t i = 0; i < changes->len; i += METRIC_COUNT)
        excuse_trades(&g_array_index(changes, struct change, i));
    return changes;
}
