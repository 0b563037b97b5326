/* The pass behind a `gpu_bound` or `draw_submit` hitch. */
#pragma once

#include "analyzer/run/run.h"

struct pass_growth {
    const char *name;     /* nullptr if no one pass stands out */
    const char *evidence; /* "pass 'mist': 52 ms of GPU time a frame, usually 0.3 ms" */
};

struct pass_growth pass_that_grew(struct run *run, const struct hitch *hitch);
