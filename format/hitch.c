#include "format/hitch.h"

#include <string.h>

enum { LOADING_US = 250000 };

int64_t hitch_frame_us(const struct record_frame *frame)
{
    const int64_t longest =
        INT64_C(1000000000000); /* so that sums from a damaged trace stay in range */
    int64_t time = frame->interval_us < 0         ? 0
                   : frame->interval_us < longest ? frame->interval_us
                                                  : longest;
    const int64_t excused[] = {frame->idle_us, frame->own_us};
    for (int i = 0; i < 2; i++)
        if (excused[i] > 0)
            time -= excused[i] < time ? excused[i] : time;
    return time;
}

static int history_size(const struct hitch_detector *detector)
{
    int64_t kept = detector->fed - detector->first_was_loading;
    return kept < HITCH_MEDIAN_FRAMES ? (int)kept : HITCH_MEDIAN_FRAMES;
}

static double recent_median(const struct hitch_detector *detector)
{
    int64_t sorted[HITCH_MEDIAN_FRAMES];
    int count = history_size(detector);
    for (int i = 0; i < count; i++) {
        int at = i;
        for (; at && sorted[at - 1] > detector->recent[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = detector->recent[i];
    }
    int below = (count - 1) / 2, above = count / 2;
    return count ? ((double)sorted[below] + (double)sorted[above]) / 2 : 0;
}

/* Counting answers "is the median at least this?" for nearly every frame, with no sort. */
static bool median_reaches(const struct hitch_detector *detector, int64_t value)
{
    int count = history_size(detector), reaching = 0;
    for (int i = 0; i < count; i++)
        reaching += detector->recent[i] >= value;
    return reaching > count / 2;
}

static bool extend_run(struct hitch_detector *detector, int64_t frame_us,
                       const struct hitch_limits *limits)
{
    double time = (double)frame_us;
    if (time <= limits->soft * limits->target_us ||
        median_reaches(detector, (int64_t)(time / limits->soft) + 1))
        return false;
    double median = recent_median(detector);
    double budget = median > limits->target_us ? median : limits->target_us;
    if (time <= limits->soft * budget)
        return false;
    struct hitch_run *run = &detector->run;
    if (!run->frames++) {
        run->first = detector->fed;
        run->budget_us = budget;
    }
    run->total_us += frame_us;
    run->over_hard += time > limits->hard * budget;
    run->over_twice_hard |= time > 2 * limits->hard * budget;
    return true;
}

static bool end_run(struct hitch_detector *detector, struct hitch_run *ended)
{
    *ended = detector->run;
    memset(&detector->run, 0, sizeof detector->run);
    bool is_hitch = ended->over_hard || ended->frames >= 2;
    if (is_hitch)
        detector->calm_since = ended->first + ended->frames;
    else
        detector->lone_slow_frames += ended->frames;
    return is_hitch;
}

static void settle(struct hitch_detector *detector)
{
    int64_t calm = detector->fed - detector->run.frames - detector->calm_since;
    if (!detector->settled && calm >= HITCH_SETTLED_FRAMES) {
        detector->settled = true;
        detector->startup_frames = detector->calm_since;
    }
}

bool hitch_feed(struct hitch_detector *detector, int64_t frame_us,
                const struct hitch_limits *limits, struct hitch_run *ended)
{
    bool hitch_ended =
        !extend_run(detector, frame_us, limits) && detector->run.frames && end_run(detector, ended);
    detector->recent[(detector->fed - detector->first_was_loading) % HITCH_MEDIAN_FRAMES] =
        frame_us;
    /* As the median of one, a first frame that loads the game would excuse any second frame. */
    if (!detector->fed++)
        detector->first_was_loading = frame_us >= LOADING_US;
    settle(detector);
    return hitch_ended;
}

bool hitch_finish(struct hitch_detector *detector, struct hitch_run *ended)
{
    bool hitch_ended = end_run(detector, ended);
    settle(detector);
    if (!detector->settled)
        detector->startup_frames = 1;
    return hitch_ended;
}

bool hitch_deserves_snapshot(const struct hitch_run *run)
{
    return run->over_hard >= 2 || run->over_twice_hard;
}
