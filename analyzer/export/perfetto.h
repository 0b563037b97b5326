/* What the two halves of the Perfetto export share: one writes frames, the other timed records. */
#pragma once

#include "analyzer/export/events.h"
#include "analyzer/export/export.h"

enum thread_track { TRACK_CALLS, TRACK_SHADERS, TRACK_WAITS, THREAD_TRACKS };

struct window_tracks {
    struct track scenes, hitches, frames, gpu;
    double gpu_end_us; /* the latest so far */
};

struct perfetto {
    const struct selection *selection;
    struct run *run;
    struct events events;
    int app_group;
    struct track marks;
    GHashTable *windows; /* struct window to struct window_tracks, for the selected ones */
    GHashTable *threads; /* thread id to an array of THREAD_TRACKS tracks */
    double memory_kb;    /* as last written */
};

/* Adds the track when it is first asked for. */
const struct track *perfetto_thread_track(struct perfetto *perfetto, int64_t thread,
                                          enum thread_track which);
/* Writes GPU segments, slow calls, shader builds, waits and events. */
void perfetto_write_records(struct perfetto *perfetto);
