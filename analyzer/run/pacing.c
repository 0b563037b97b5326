#include "analyzer/run/pacing.h"

enum { REACH = 30, FEWEST = 20, SHORTEST_PERIOD_US = 1900 };
/* Timers that count whole milliseconds make a cap uneven. */
static const double CAP_JITTER_US = 1000, VSYNC_JITTER = 0.03, LEAST_WAIT = 0.1;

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
    double intervals[2 * REACH], in_swap[2 * REACH], in_app[2 * REACH];
    size_t count = 0;
    for (size_t i = index - MIN(index, REACH); i < MIN(index + REACH, window->frame_count); i++) {
        struct record_frame frame = run_frame_record(run, window, i);
        double off_cpu = (double)window->frames[i].active_us - measured(frame.thread_cpu_us);
        intervals[count] = (double)window->frames[i].active_us;
        in_swap[count] = measured(frame.swap_us);
        in_app[count++] = off_cpu - measured(frame.swap_off_cpu_us) -
                          measured(frame.calls_off_cpu_us) - measured_or_zero(frame.run_delay_us);
    }
    double period = stats_median(intervals, count), jitter = spread(intervals, count);
    const struct record_window *definition = DEFINITION(&run->trace, window, window->id);
    bool may_sync = (!definition || definition->swap_interval != 0) &&
                    !(window->frames[MIN(index, window->frame_count - 1)].gpu_us > 0.9 * period);
    if (count < FEWEST || period < SHORTEST_PERIOD_US)
        return (struct pacing){PACING_NONE, NAN};
    if (stats_median(in_app, count) > LEAST_WAIT * period &&
        jitter <= fmax(VSYNC_JITTER * period, fmin(CAP_JITTER_US, period / 8)))
        return (struct pacing){PACING_CAP, period};
    if (may_sync && stats_median(in_swap, count) > LEAST_WAIT * period &&
        jitter <= VSYNC_JITTER * period)
        return (struct pacing){PACING_VSYNC, period};
    return (struct pacing){PACING_NONE, NAN};
}
