/* Timing statistics of a window or of one of its scenes. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/run/run.h"

struct timing {
    struct summary frame_us, gpu_us, cpu_us; /* the CPU time is the swapping thread's */
};

/* With a nullptr scene, the whole window. Startup frames count only in the scene `startup`, and
 * overdraw-sampled frames nowhere. */
struct timing timing_of(const struct window *window, const struct scene *scene);
/* Adds frame_ms, gpu_ms, cpu_ms and fps. */
void timing_add_json(cJSON *parent, const struct timing *timing);
/* Adds {mean, p50, p95, p99, max} in ms, or null if nothing was measured. */
void summary_add_json(cJSON *parent, const char *key, const struct summary *us);
