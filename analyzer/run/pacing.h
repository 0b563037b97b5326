/* Recognises a window whose frame rate is held down on purpose. */
#pragma once

#include "analyzer/run/run.h"

enum pacing_kind { PACING_NONE, PACING_VSYNC, PACING_CAP };

struct pacing {
    enum pacing_kind kind;
    double period_us; /* NAN with PACING_NONE */
};

/* Judges by the frames around `index`. */
struct pacing pacing_of(struct run *run, const struct window *window, size_t index);
const char *pacing_name(enum pacing_kind kind); /* "vsync", "cap" or nullptr */
/* NAN unless that is PACING_VSYNC. Quick where the frames are uneven. */
double pacing_vsync_period(struct run *run, const struct window *window, size_t index);
