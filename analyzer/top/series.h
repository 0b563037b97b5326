/* The recent past of one window, in a fixed amount of memory. */
#pragma once

#include "format/hitch.h"

#include <glib.h>

enum { RECENT_FRAMES = 512, RECENT_SLICES = 512, SLICE_US = 100000, RECENT_HITCHES = 32 };

/* A stretch of the trace file. */
struct extent {
    int64_t from, to;
};

struct recent_hitch {
    int64_t frame, frames, end_us, total_us;
    struct extent extent; /* of it and its surroundings */
    int chunks_due;       /* before its GPU times and evidence are in */
    bool examined, dismissed;
    const char *cause; /* these two are nullptr until it is examined */
    char *culprit;
};

struct series {
    int64_t window, count;
    double draws;
    struct record_frame latest, latest_waiting; /* on a shader; its window is 0 if none has */
    struct hitch_detector detector;

    /* Rings: by the count of frames, by time, and by the count of hitches. */
    struct recent_frame {
        int64_t interval_us, offset;
    } frames[RECENT_FRAMES];
    struct slice {
        int64_t number, longest_us;
        bool waited;
    } slices[RECENT_SLICES];
    struct recent_hitch hitches[RECENT_HITCHES];
    int64_t hitch_count;
};

void series_destroy(struct series *series);
/* `offset` is that of the frame's chunk. */
void series_add(struct series *series, const struct record_frame *frame, int64_t offset,
                const struct hitch_limits *limits);
/* A chunk has been read, up to this offset. */
void series_note_chunk(struct series *series, int64_t end);
/* These count back from the newest, which is 0. nullptr past the oldest, or for an empty slice. */
struct recent_hitch *series_hitch(struct series *series, int64_t age);
const struct slice *series_slice(const struct series *series, int64_t age);
/* How long a frame waited for compiles, links and first uses; 0 if too short to matter. */
double frame_shader_wait_us(const struct record_frame *frame);
