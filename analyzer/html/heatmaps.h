/* The overdraw pictures that the page shows. */
#pragma once

#include "analyzer/report.h"

/* Adds `heat_bands` to the page, and `pictures` to the worst of each run of sampled frames in its
 * report, until about `most_bytes` are spent. */
void heatmaps_add(cJSON *page, struct run *run, size_t most_bytes);
