/* What `compare` and `history` follow in each scene. For all of them, more is worse. */
#pragma once

#include "analyzer/common/text.h"

/* Counts come first: where one has changed, it is the likeliest reason for a changed time. */
enum metric {
    METRIC_COMPILES,
    METRIC_SYNC_CALLS,
    METRIC_DRAWS,
    METRIC_VERTICES,
    METRIC_FRAGMENTS,
    METRIC_OVERDRAW,
    METRIC_UPLOAD_BYTES,
    METRIC_LIVE_OBJECTS,
    METRIC_LIVE_BYTES,
    METRIC_FRAME_MS,
    METRIC_FRAME_P95_MS,
    METRIC_HITCH_MS,
    METRIC_GPU_MS,
    METRIC_APP_CPU_MS,
    METRIC_CPU_MS,
    METRIC_PROCESS_CPU_MS,
    METRIC_COUNT
};

enum unit { UNIT_MS, UNIT_COUNT, UNIT_BYTES, UNIT_FPS };

struct metric_info {
    const char *key, *title;
    enum unit unit;
    bool per_frame; /* a count that is averaged over the scene's frames */
    /* A change matters when it reaches both. */
    double least_share, least_size;
};

extern const struct metric_info metric_table[METRIC_COUNT];

static inline bool metric_is_time(enum metric metric)
{
    return metric_table[metric].unit == UNIT_MS;
}

/* The smallest change in size that matters, in a scene with this frame time. */
double metric_least_size(enum metric metric, double frame_ms);

const char *unit_name(enum unit unit);
/* With enough digits to show a change of a few percent. */
struct short_text format_value(double value, enum unit unit);
/* "+12%", "×3.5"; from zero, the amount itself. */
struct short_text format_change(double before, double after, enum unit unit);
