/* The opt-in governor: backpressure, window priorities and the guard. docs/windows.md has its
 * rules. */
#pragma once

#include "shim/gl/api.h"

/* A window's part, under windows_lock except where atomic. Starts zeroed. */
struct governed {
    _Atomic bool skipping; /* the frame in progress is left out */
    _Atomic bool exempt;   /* it reads or reuses its back buffer, or its draws have effects */
    uint64_t skipped;      /* a bit for each recent frame, the newest lowest */
    int64_t gpu_frame, gpu_frame_ns;
    int64_t gpu_ns, submit_ns; /* of a frame that is drawn */
    int64_t presented_ns, presented_round;
    int period; /* it presents once in this many rounds; 0 or 1 for always */
    int frames_over, frames_under;
    bool guarded;
    struct buffer fences;
    int64_t fence_context;
};

struct window;

bool governor_may_skip(void);
/* Before work on the current target. True if it is left out. */
bool governor_filter(struct call *call, bool is_draw);
void governor_framebuffer_read(struct call *call);
void governor_buffer_reused(struct call *call);
void governor_surface_attribute(struct call *call, int attribute);

bool governor_skips_swap(struct call *call, struct window *window);
/* May wait. */
void governor_after_swap(struct call *call, struct window *window);
/* Decides on the window's next frame. The caller holds windows_lock. */
void governor_frame_ended(struct window *window, int64_t present_ns, int64_t now_ns);
void governor_gpu_time(int64_t window_id, int64_t frame, int64_t busy_ns);
