/* The steps of opening a run. Only files in this folder use this header. */
#pragma once

#include "analyzer/run/run.h"
#include "analyzer/trace/limits.h"

/* Gathers frames into windows during the trace's first reading. */
struct loader *loader_create(struct run *run);
struct trace_listener loader_listener(struct loader *loader);
/* Sets run->windows. Their scenes are still the app's tags, one for each id. Returns the limit
 * that the trace is over, or nullptr. */
const char *loader_finish(struct loader *loader);

void sums_add(struct frame_sums *sums, const struct record_frame *frame, double sign);

/* Sets run->hitches and each window's startup. */
void hitches_find(struct run *run);
/* Moves startup frames to their own scene, joins tags of one name and lists each scene's visits. */
void scenes_settle(struct run *run, struct window *window);
void scene_destroy(struct scene *scene);

void lookup_finish(struct run *run);
