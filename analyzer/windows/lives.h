/* When contexts and windows began, were last used and were released; and what windows are called.
 */
#pragma once

#include "analyzer/run/run.h"

/* Of any window; 0 if there is none. */
double last_frame_end_us(const struct run *run);
/* From the id of each released context, or window, to its struct record_event. */
GHashTable *releases_of(struct run *run, enum event_kind kind);
/* "window 2 'Preview'". Lasts as long as the run. */
const char *window_name(const struct run *run, int64_t id);
/* " in frame 40 of window 1", for the frame in progress then; empty for window 0. */
const char *frame_phrase(const struct run *run, int64_t window_id, double time_us);
