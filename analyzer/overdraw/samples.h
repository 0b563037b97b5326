/* The overdraw samples of a run. They last as long as it does. */
#pragma once

#include "analyzer/run/run.h"
#include "format/overdraw.h"

/* A pixel is warm with more layers than the first, and hot with more than the second. */
enum { WARM_LAYERS = 3, HOT_LAYERS = 5, MOST_SAMPLES = 2000 };

struct layer_figures {
    double fragments, most;
    double covered, warm, hot; /* pixels */
};

/* Its sizes are within the format's limits, and its histograms add up. */
struct overdraw_target {
    struct record_overdraw_target record;
    double pixels;
    int columns, rows; /* of its stored counts */
    struct layer_figures figures[SERIES_COUNT];
    GArray *programs; /* struct record_overdraw_program */
    GArray *draws;    /* struct record_overdraw_draw */
};

struct overdraw_sample {
    struct record_overdraw_frame record; /* shot_width is 0 unless the screenshot is sound */
    GPtrArray *targets;
    const struct overdraw_target *scene, *ui; /* either may be nullptr */
};

/* Of struct overdraw_sample, in the order of the report's `overdraw`. */
const GPtrArray *overdraw_samples(struct run *run);
/* "opaque", "transparent", "ui" or "scene". */
const char *series_name(enum overdraw_layer series);
const char *target_name(struct run *run, const struct overdraw_target *target);

/* Pixels side by side with the same count. */
struct count_run {
    int x, y, length, count;
};

struct count_reader {
    const struct overdraw_target *target;
    enum overdraw_layer series;
    struct cursor cursor;
    struct count_run run;
};

struct count_reader counts_open(const struct overdraw_target *target, enum overdraw_layer series);
/* Moves `run` on, from the top left. It never leaves the target's columns and rows. */
bool counts_next(struct count_reader *reader);
