#include "analyzer/top/series.h"

#include "analyzer/common/stats.h"

/* The causes compare a hitch with the frames before it. */
enum { FRAMES_BEFORE = 2 * HITCH_MEDIAN_FRAMES, CHUNKS_AFTER = 3, NOTABLE_WAIT_US = 1000 };

void series_destroy(struct series *series)
{
    for (size_t i = 0; i < RECENT_HITCHES; i++)
        g_free(series->hitches[i].culprit);
    g_free(series);
}

double frame_shader_wait_us(const struct record_frame *frame)
{
    double us = measured_or_zero(frame->compile_us) + measured_or_zero(frame->first_use_us);
    return us >= NOTABLE_WAIT_US ? us : 0;
}

/* A long frame fills every slice that it spans. */
static void fill_slices(struct series *series, const struct record_frame *frame, int64_t active_us)
{
    int64_t last = frame->end_us / SLICE_US;
    for (int64_t number = MAX(last - MIN(active_us / SLICE_US, RECENT_SLICES - 1), 0);
         number <= last; number++) {
        struct slice *slice = &series->slices[number % RECENT_SLICES];
        if (slice->number != number)
            *slice = (struct slice){.number = number};
        slice->longest_us = MAX(slice->longest_us, active_us);
        slice->waited |= frame_shader_wait_us(frame) > 0;
    }
}

/* It ended with the latest frame. */
static void add_hitch(struct series *series, const struct hitch_run *run)
{
    int64_t oldest = MAX(run->first - FRAMES_BEFORE, series->count - RECENT_FRAMES);
    struct recent_hitch *hitch = &series->hitches[series->hitch_count++ % RECENT_HITCHES];
    g_free(hitch->culprit);
    *hitch = (struct recent_hitch){
        .frame = series->latest.frame - (run->frames - 1),
        .frames = run->frames,
        .end_us = series->latest.end_us,
        .total_us = run->total_us,
        .extent.from = oldest > 0 ? series->frames[oldest % RECENT_FRAMES].offset : 0,
        .chunks_due = CHUNKS_AFTER,
    };
}

void series_add(struct series *series, const struct record_frame *frame, int64_t offset,
                const struct hitch_limits *limits)
{
    struct hitch_run ended;
    int64_t active_us = hitch_frame_us(frame);
    if (frame->end_us < 0 || frame->frame < 0)
        return;
    if (hitch_feed(&series->detector, active_us, limits, &ended))
        add_hitch(series, &ended);
    series->frames[series->count++ % RECENT_FRAMES] =
        (struct recent_frame){frame->interval_us, offset};
    fill_slices(series, frame, active_us);
    series->draws += measured_or_zero(frame->draws);
    series->latest = *frame;
    if (frame_shader_wait_us(frame))
        series->latest_waiting = *frame;
}

void series_note_chunk(struct series *series, int64_t end)
{
    struct recent_hitch *hitch;
    for (int64_t age = 0; (hitch = series_hitch(series, age)) && hitch->chunks_due; age++) {
        hitch->chunks_due--;
        hitch->extent.to = end;
    }
}

struct recent_hitch *series_hitch(struct series *series, int64_t age)
{
    if (age >= MIN(series->hitch_count, RECENT_HITCHES))
        return nullptr;
    return &series->hitches[(series->hitch_count - 1 - age) % RECENT_HITCHES];
}

const struct slice *series_slice(const struct series *series, int64_t age)
{
    int64_t number = series->latest.end_us / SLICE_US - age;
    const struct slice *slice = number < 0 ? nullptr : &series->slices[number % RECENT_SLICES];
    return slice && slice->number == number && slice->longest_us ? slice : nullptr;
}
