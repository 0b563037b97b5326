#include "analyzer/run/pacing.h"

enum { REACH = 30, FEWEST = 20, SHORTEST_PERIOD_US = 1900 };
static const double STEADY = 0.03, LEAST_WAIT = 0.1; /* of the period */

const char *pacing_name(enum pacing_kind kind)
{
    return kind == PACING_VSYNC ? "vsync" : kind == PACING_CAP ? "cap" : NULL;
}

static double spread(const double *sorted, size_t count)
{
    return stats_percentile(sorted, count, 0.75) - stats_percentile(sorted, count, 0.25);
}

struct pacing pacing_of(struct run *run, const struct window *window, size_t index)
{
    double intervals[2 * REACH], in_swap[2 * REACH], in_app[2 * REACH], working[2 * REACH];
    double gpu[2 * REACH];
    size_t count = 0;
    for (size_t i = index - MIN(index, REACH); i < MIN(index + REACH, window->frame_count); i++) {
        struct record_frame frame = run_frame_record(run, window, i);
        double off_cpu = (double)window->frames[i].active_us - measured(frame.thread_cpu_us);
        intervals[count] = (double)window->frames[i].active_us;
        gpu[count] = window->frames[i].gpu_us;
        in_swap[count] = measured(frame.swap_us);
        double in_calls = measured(frame.swap_off_cpu_us) + measured(frame.calls_off_cpu_us);
        /* A wait for the GPU can hide in a call that is not timed. */
        in_app[count] = off_cpu - measured_or_zero(frame.run_delay_us) -
                        fmax(in_calls, window->frames[i].gpu_us);
        working[count] = intervals[count] - fmax(in_app[count], 0);
        count++;
    }
    double period = stats_median(intervals, count), jitter = spread(intervals, count);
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
