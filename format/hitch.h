/*
 * Finds hitches in one window's frame times as they arrive. The shim uses it to decide on
 * snapshots and the analyzer to report, so the two agree. A detector starts zeroed.
 */
#pragma once

#include "format/records.h"

enum { HITCH_MEDIAN_FRAMES = 60, HITCH_SETTLED_FRAMES = 30 };

struct hitch_limits {
    double target_us, soft, hard;
};

/* Consecutive frames over `soft`. Frames are numbered in the order that they were fed. */
struct hitch_run {
    int64_t first, frames;
    int64_t total_us;
    double budget_us; /* when it began */
    int over_hard;
    bool over_twice_hard;
};

struct hitch_detector {
    int64_t recent[HITCH_MEDIAN_FRAMES]; /* a ring */
    int64_t fed;
    bool first_was_loading; /* and so is left out of `recent` */
    struct hitch_run run;
    int64_t calm_since;     /* the frame after the last hitch */
    bool settled;           /* startup is over */
    int64_t startup_frames; /* once settled */
    int64_t lone_slow_frames;
};

/* The time that the detector is fed: the interval, less what was idle or of our own making. */
int64_t hitch_frame_us(const struct record_frame *frame);
/* True when this frame ends a hitch, which is then in `ended`. */
bool hitch_feed(struct hitch_detector *detector, int64_t frame_us,
                const struct hitch_limits *limits, struct hitch_run *ended);
/* Ends the series; true if it stopped inside a hitch. */
bool hitch_finish(struct hitch_detector *detector, struct hitch_run *ended);
bool hitch_deserves_snapshot(const struct hitch_run *run);
