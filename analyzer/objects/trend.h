/*
 * Tells steady growth from loading. Loading comes in bursts, or levels off; a leak keeps setting
 * new highs at much the same rate until the last frame.
 */
#pragma once

#include "analyzer/run/run.h"

/* A level holds until the next one. */
struct level {
    double time_us, value;
};

struct trend {
    double growth; /* 0 if there is no steady growth */
    double from_us, us, frames;
};

/* The window whose frames measure progress: the one with the most. The run must have one. */
const struct window *trend_clock(const struct run *run);
/* `levels` are in order of time, and the value before them is 0. */
struct trend trend_find(const struct window *clock, const struct level *levels, size_t count);
