#include "shim/record/snapshots.h"

#include "shim/base/map.h"
#include "shim/record/process.h"
#include "shim/record/snapshot_file.h"
#include "shim/record/writer.h"
#include "shim/watch/scenes.h"

static constexpr int64_t REACH_US = 10000000;
/* For an app that stops drawing before the frames after a hitch are in. */
static constexpr int64_t PATIENCE_US = 5000000;

enum { MAX_PLANS = 8 };

struct series {
    struct hitch_detector detector;
    struct record_frame newest;
    struct hitch_limits limits;
    int64_t limits_scene;
    struct snapshot_plan run; /* the hitch in progress, as it would be saved */
    int64_t starts_us[];      /* of the latest frames; a ring of context_frames + 1 */
};

static PER_PROCESS struct {
    _Atomic unsigned requests; /* a bit for each trigger */
    struct map windows;
    struct record_frame newest;
    struct snapshot_plan plans[MAX_PLANS];
    int plan_count;
    int64_t saved_at_us, saved_length_us; /* the last automatic one */
    int64_t paused_until_us;
    int64_t baseline_scene, baseline_at_us;
} snapshots;

void snapshots_request(enum snapshot_trigger trigger)
{
    snapshots.requests |= 1U << trigger;
    writer_wake();
}

static void add_plan(struct snapshot_plan plan)
{
    if (snapshots.plan_count < MAX_PLANS)
        snapshots.plans[snapshots.plan_count++] = plan;
}

static struct snapshot_plan plan_around(const struct series *series, enum snapshot_trigger trigger)
{
    const struct record_frame *frame = &series->newest;
    int64_t context = process.options.context_frames;
    return (struct snapshot_plan){
        .trigger = trigger,
        .frame = *frame,
        .from_us = series->starts_us[MAX(frame->frame - context, 0) % (context + 1)],
        .until_us = frame->end_us,
        .last_frame = frame->frame + context,
        .length_us = frame->interval_us,
    };
}

static void consider_hitch(struct series *series, const struct hitch_run *hitch)
{
    const struct hitch_detector *detector = &series->detector;
    int64_t now_us = series->newest.end_us;
    bool cooling = snapshots.saved_length_us && hitch->total_us < 2 * snapshots.saved_length_us &&
                   (double)(now_us - snapshots.saved_at_us) < process.options.cooldown * 1e6;
    if (!detector->settled || hitch->first < detector->startup_frames || cooling ||
        !hitch_deserves_snapshot(hitch) ||
        snapshots.paused_until_us > series->run.frame.end_us - series->run.frame.interval_us)
        return;
    snapshots.saved_at_us = now_us;
    snapshots.saved_length_us = series->run.length_us = hitch->total_us;
    series->run.last_frame += hitch->frames - 1;
    add_plan(series->run);
}

static struct series *series_of(int64_t window)
{
    struct series *series = map_get(&snapshots.windows, window);
    if (series)
        return series;
    series = calloc(1, sizeof *series + (process.options.context_frames + 1) * sizeof(int64_t));
    if (series && map_put(&snapshots.windows, window, series))
        return series;
    free(series);
    return nullptr;
}

static void detect_hitch(struct series *series, const struct record_frame *frame)
{
    if (!series->limits.hard || series->limits_scene != frame->scene) {
        series->limits = options_hitch_limits(&process.options, scene_name(frame->scene));
        series->limits_scene = frame->scene;
    }
    struct hitch_run hitch;
    if (hitch_feed(&series->detector, hitch_frame_us(frame), &series->limits, &hitch))
        consider_hitch(series, &hitch);
    if (series->detector.run.frames == 1)
        series->run = plan_around(series, SNAPSHOT_HITCH);
}

static void observe_frame(const struct record_frame *frame)
{
    struct series *series = series_of(frame->window);
    if (!series)
        return;
    snapshots.newest = series->newest = *frame;
    series->starts_us[frame->frame % (process.options.context_frames + 1)] =
        frame->end_us - frame->interval_us;
    if (!(frame->flags & FRAME_OVERDRAW_SAMPLED))
        detect_hitch(series, frame);
    if (snapshots.baseline_scene && frame->scene == snapshots.baseline_scene &&
        frame->end_us >= snapshots.baseline_at_us) {
        snapshots.baseline_scene = 0;
        add_plan(plan_around(series, SNAPSHOT_SCENE));
    }
    for (int i = 0; i < snapshots.plan_count; i++) {
        struct snapshot_plan *plan = &snapshots.plans[i];
        if (plan->frame.window != frame->window)
            continue;
        plan->frames_seen = frame->frame;
        if (frame->frame <= plan->last_frame)
            plan->until_us = frame->end_us;
    }
}

static void end_series(struct series *series)
{
    struct hitch_run hitch;
    if (series && hitch_finish(&series->detector, &hitch)) {
        series->run.until_us = series->newest.end_us;
        consider_hitch(series, &hitch);
    }
    free(series);
}

static void observe_event(const struct record_event *event)
{
    if (event->kind == EVENT_PAUSE || (event->kind == EVENT_GOVERNOR && event->id == GOVERNOR_TURN))
        snapshots.paused_until_us = MAX(snapshots.paused_until_us, event->time_us + event->value);
    if (event->kind == EVENT_WINDOW_RELEASED)
        end_series(map_remove(&snapshots.windows, event->window));
    if (event->kind != EVENT_SCENE)
        return;
    const struct named_value *delay =
        named_values_find(&process.options.snapshot_scenes, scene_name(event->id));
    if (delay) {
        snapshots.baseline_scene = event->id;
        snapshots.baseline_at_us = event->time_us + (int64_t)(delay->value * 1e6);
    }
}

void snapshots_observe(enum record_type type, const union record *record)
{
    if (type == RECORD_frame)
        observe_frame(&record->frame);
    else if (type == RECORD_event)
        observe_event(&record->event);
}

static void write_requested(struct trace_file *trace, unsigned requests, int64_t now_us)
{
    for (unsigned trigger = 0; requests >> trigger; trigger++) {
        if (!(requests >> trigger & 1))
            continue;
        /* A hang may have outlasted the reach; the frames before it are what explains it. */
        int64_t anchor_us = trigger == SNAPSHOT_MANUAL ? now_us : snapshots.newest.end_us;
        struct snapshot_plan plan = {trigger, snapshots.newest, MAX(anchor_us - REACH_US, 0),
                                     now_us, .length_us = MIN(now_us, REACH_US)};
        snapshot_file_write(trace, &plan);
    }
}

void snapshots_write_due(struct trace_file *trace, bool exiting)
{
    /* Taken one flush late, so that the event behind a request is on disk. */
    static PER_PROCESS unsigned taken;
    int64_t now_us = trace_time_us(clock_now());
    unsigned fresh = atomic_exchange(&snapshots.requests, 0);
    write_requested(trace, taken | (exiting ? fresh : 0), now_us);
    taken = fresh;
    if (fresh)
        writer_wake();
    if (exiting) {
        MAP_FOR_EACH (entry, &snapshots.windows)
            end_series(entry->value);
        map_finish(&snapshots.windows);
    }
    for (int i = 0; i < snapshots.plan_count;) {
        struct snapshot_plan *plan = &snapshots.plans[i];
        /* A few frames more let the last GPU times arrive. */
        if (exiting || plan->frames_seen > plan->last_frame + 3 ||
            now_us > plan->until_us + PATIENCE_US) {
            snapshot_file_write(trace, plan);
            *plan = snapshots.plans[--snapshots.plan_count];
        } else {
            i++;
        }
    }
}
