/* Which frames the governor leaves out. The caller holds windows_lock. */
#pragma once

#include "shim/base/base.h"

enum fate { UNDECIDED, DRAWN, SKIPPED };

/* The last two frames of one fate, the newest first. */
struct frame_costs {
    int64_t cpu_ns[2], gpu_ns[2];
};

/* A window's part. Starts zeroed. */
struct governed {
    _Atomic enum fate fate;        /* of the frame in progress */
    const char *_Atomic exemption; /* why it needs every frame, or nullptr */
    bool exemption_recorded, redraw_asked;
    bool overlaps;    /* its GPU works while its thread goes on */
    uint64_t skipped; /* a bit for each recent frame, the newest lowest */
    struct frame_costs costs[SKIPPED + 1];
    struct {
        int64_t frame, busy_ns;
        enum fate fate;
    } arriving; /* the GPU time that is being added up */

    int priority;
    int period; /* it presents once in this many rounds; 0 or 1 for always */
    int64_t presented_ns, presented_round, late_ns;
    int64_t turn_ns; /* when it was let through, if the frame in progress is such a turn */

    bool guarded;
    int frames_against; /* in a row, that speak for the other state of the guard */
};

struct window;

bool policy_skips_frame(struct window *window, int64_t now_ns);
/* True, once, for a window that has stopped drawing with its last frame left out. */
bool policy_asks_for_redraw(struct window *window, int64_t now_ns);
void policy_frame_ended(struct window *window, int64_t cpu_ns, int64_t active_ns, int64_t now_ns);
void policy_add_gpu_time(struct window *window, int64_t frame, int64_t busy_ns);
