#include "analyzer/run/pacing.h"

enum { REACH = 30, FEWEST = 20, SHORTEST_PERIOD_US = 1900 };
static constexpr double STEADY = 0.03;    /* of the period */
static constexpr double LEAST_WAIT = 0.1; /* of the period */

const char *pacing_name(enum pacing_kind kind)
{
    return kind == PACING_VSYNC ? "vsync" : kind == PACING_CAP ? "cap" : nullptr;
}

static double spread(const double *sorted, size_t count)
{
    return stats_percentile(sorted, count, 0.75) - stats_percentile(sorted, count, 0.25);
}

static struct span frames_around(const struct window *window, size_t index)
{
    size_t first = index - MIN(index, REACH);
    return (struct span){first, MIN(index + REACH, window->frame_count) - first};
}

struct beat {
    double period, jitter;
};

static struct beat beat_of(const struct window *window, struct span frames)
{
    double intervals[2 * REACH];
    for (size_t i = 0; i < frames.count; i++)
        intervals[i] = (double)window->frames[frames.first + i].active_us;
    double period = stats_median(intervals, frames.count);
    return (struct beat){period, spread(intervals, frames.count)};
}

static struct pacing judge(struct run *run, const struct window *window, struct span frames,
                           struct beat beat)
{
    double in_swap[2 * REACH], in_app[2 * REACH], working[2 * REACH], gpu[2 * REACH];
    size_t count = frames.count;
    for (size_t i = 0; i < count; i++) {
        const struct frame *frame = &window->frames[frames.first + i];
        struct record_frame record = run_frame_record(run, window, frames.first + i);
        double off_cpu = (double)frame->active_us - measured(record.thread_cpu_us);
        gpu[i] = frame->gpu_us;
        in_swap[i] = measured(record.swap_us);
        double in_calls = measured(record.swap_off_cpu_us) + measured(record.calls_off_cpu_us);
        /* A wait for the GPU can hide in a call that is not timed. */
        in_app[i] = off_cpu - measured_or_zero(record.run_delay_us) - fmax(in_calls, frame->gpu_us);
        working[i] = (double)frame->active_us - fmax(in_app[i], 0);
    }
    double period = beat.period, jitter = beat.jitter;
    const struct record_window *definition = DEFINITION(&run->trace, window, window->id);
    int64_t swap_interval = definition ? definition->swap_interval : UNMEASURED;
    double gpu_us = stats_median(gpu, count);
    /* A steady wait in the swap may as well be for the GPU. */
    bool may_sync = isnan(gpu_us) ? swap_interval > 0 : swap_interval != 0 && gpu_us < 0.8 * period;
    if (count < FEWEST || period < SHORTEST_PERIOD_US)
        return (struct pacing){PACING_NONE, NAN};
    /* A cap sleeps less when the frame took longer; a fixed sleep does not. */
    stats_sort(working, count);
    if (stats_median(in_app, count) > LEAST_WAIT * period &&
        jitter <= fmax(STEADY * period, spread(working, count) / 2))
        return (struct pacing){PACING_CAP, period};
    if (may_sync && stats_median(in_swap, count) > LEAST_WAIT * period && jitter <= STEADY * period)
        return (struct pacing){PACING_VSYNC, period};
    return (struct pacing){PACING_NONE, NAN};
}

struct pacing pacing_of(struct run *run, const struct window *window, size_t index)
{
    struct span frames = frames_around(window, index);
    return judge(run, window, frames, beat_of(window, frames));
}

double pacing_vsync_period(struct run *run, const struct window *window, size_t index)
{
    struct span frames = frames_around(window, index);
    struct beat beat = beat_of(window, frames);
    bool is_steady = beat.jitter <= STEADY * beat.period;
    return is_steady && judge(run, window, frames, beat).kind == PACING_VSYNC ? beat.period : NAN;
}
