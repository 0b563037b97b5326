/* The work of `warm`: one job for each recorded link, with the draws that go with it. */
#pragma once

#include "analyzer/run/run.h"
#include "analyzer/warm/device.h"

#include <stdatomic.h>

struct job {
    const struct record_link_recipe *link;
    GPtrArray *draws; /* struct record_draw_recipe */
};

/* What became of a job. It lies in memory that the workers share. */
struct outcome {
    _Atomic int64_t progress_us;
    _Atomic bool done;
    bool linked;
    int draws;
    char problem[300]; /* the first, or empty; not clean text */
};

/* An array of struct job. Programs that failed in the app are left out. */
GArray *jobs_of(struct run *run);
void job_do(const struct job *job, const struct trace *trace, struct device *device,
            struct outcome *outcome);
