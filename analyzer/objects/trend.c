#include "analyzer/objects/trend.h"

enum { FEWEST_FRAMES = 30, FEWEST_RISES = 5 };
/* Growth that begins in mid-run must last this long, or it may be a level being streamed in. */
static constexpr double SHORTEST_TAIL_US = 10e6;
static constexpr double LONGEST_LULL = 0.25;
static constexpr double LEAST_LATE_GROWTH = 0.35;

struct stretch {
    const struct window *clock;
    double from_us, us, frames;
};

const struct window *trend_clock(const struct run *run)
{
    const struct window *best = run->windows[0];
    for (size_t i = 1; i < run->window_count; i++)
        if (run->windows[i]->frame_count > best->frame_count)
            best = run->windows[i];
    return best;
}

static double frames_between(const struct window *clock, double from_us, double until_us)
{
    return (double)window_index_at(clock, until_us) - (double)window_index_at(clock, from_us);
}

/* By time and by frames, because a loading screen may have few slow frames or many quick ones. */
static bool is_lull(const struct stretch *stretch, double from_us, double until_us)
{
    return until_us - from_us > LONGEST_LULL * stretch->us ||
           frames_between(stretch->clock, from_us, until_us) > LONGEST_LULL * stretch->frames;
}

static double steady_growth(const struct stretch *stretch, const struct level *levels, size_t count)
{
    double start = 0, middle = 0, last = 0, high = 0, rose_us = stretch->from_us;
    double until_us = stretch->from_us + stretch->us;
    int rises = 0;
    for (size_t i = 0; i < count && levels[i].time_us <= until_us; i++) {
        double time_us = levels[i].time_us;
        last = levels[i].value;
        middle = time_us <= stretch->from_us + stretch->us / 2 ? last : middle;
        if (time_us <= stretch->from_us) {
            start = high = last;
        } else if (last > high) {
            if (is_lull(stretch, rose_us, time_us))
                return 0;
            rises += frames_between(stretch->clock, rose_us, time_us) > 0;
            rose_us = time_us;
            high = last;
        }
    }
    bool steady = rises >= FEWEST_RISES && !is_lull(stretch, rose_us, until_us) &&
                  last - middle >= LEAST_LATE_GROWTH * (high - start);
    return steady ? last - start : 0;
}

struct trend trend_find(const struct window *clock, const struct level *levels, size_t count)
{
    size_t first = MAX(clock->startup_frames, 1); /* frame 0 holds the set-up, hitch or not */
    if (count < FEWEST_RISES || first >= clock->frame_count)
        return (struct trend){};
    double until_us = (double)clock->frames[clock->frame_count - 1].end_us;
    double us = until_us - frame_start_us(&clock->frames[first]);
    do {
        struct stretch stretch = {clock, until_us - us, us,
                                  frames_between(clock, until_us - us, until_us)};
        double growth = stretch.frames < FEWEST_FRAMES ? 0 : steady_growth(&stretch, levels, count);
        if (growth > 0)
            return (struct trend){growth, stretch.from_us, us, stretch.frames};
        us *= 0.75;
    } while (us >= SHORTEST_TAIL_US);
    return (struct trend){};
}
