/*
 * A thread gathers work without knowing whose frame it is, and hands it to a window when it swaps
 * or turns away from one. So off-screen work goes to the next window, and hooks take no lock.
 */
#pragma once

#include "shim/base/base.h"

struct counts {
    int64_t work_ns, work_cpu_ns, draw_ns, draws, dispatches, vertices, program_switches, compiles,
        links, new_states;
    int64_t texture_bytes, buffer_bytes, sync_calls, gpu_segments;
    enum gpu_missing gpu_missing;
    unsigned flags; /* enum frame_flag */
};

struct work {
    struct counts counts;
    int64_t since_ns, cpu_ns_before, draw_ns_before;
    uint32_t ticket;     /* lets GPU results, which come later, find their frame */
    bool drew_to_window; /* as against framebuffer objects */
};

struct ticket {
    int64_t window, frame, start_ns;
};

struct thread;
struct window;

void work_restart(struct thread *thread, int64_t now_ns);
/* For these two the caller holds windows_lock. A surface that is never swapped or drawn to, such as
 * a loader's pbuffer, gets no work. */
bool work_belongs_to_surface(const struct thread *thread);
void work_hand_over(struct thread *thread, struct window *window, int64_t now_ns);
/* False if the work has gone to no window, or did so too long ago. */
bool ticket_look_up(uint32_t number, struct ticket *ticket);

/* A sum with an unmeasured part is unmeasured. */
static inline int64_t sum_if_measured(int64_t a, int64_t b)
{
    return (a | b) < 0 ? UNMEASURED : a + b;
}
