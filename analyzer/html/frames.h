/* The frames that the page draws, which the report itself does not list. Times are whole µs. */
#pragma once

#include "analyzer/report.h"

/* Adds `timelines` for the first `windows` windows, with about `most_points` points in all. */
void frames_add_timelines(cJSON *page, const struct run *run, size_t windows, size_t most_points);
/* Adds `context` to a hitch of the report: the frames around it, split by cause. */
void frames_add_context(cJSON *entry, struct run *run);
