/* Surfaces. One becomes a window, with an id, when it is first drawn to or swapped. */
#pragma once

#include "shim/frames/binding.h"
#include "shim/frames/usage.h"
#include "shim/frames/work.h"
#include "shim/frames/x11.h"
#include "shim/gpu/governor.h"
#include "shim/gpu/policy.h"

/* Guards every window. */
extern pthread_mutex_t windows_lock __attribute__((visibility("hidden")));

struct context;

enum window_depth { DEPTH_UNKNOWN, DEPTH_ABSENT, DEPTH_PRESENT };

struct window {
    enum window_system system;
    void *display;
    uintptr_t handle;
    uint32_t x_window;     /* 0 if it has none */
    uint32_t title_window; /* that, or the ancestor whose title it bears */
    bool stale;            /* the X server must be asked for its size and title */
    /* Wayland and GBM clients wait for what a swap sets off, and a pbuffer keeps its contents. */
    bool swap_only_shows;
    bool destroyed;
    int references; /* threads that it is current on, and calls under way */

    int id;
    _Atomic int width, height;       /* 0 while unknown */
    _Atomic enum window_depth depth; /* whether it has such a buffer */
    int swap_interval;
    char title[128];

    int64_t frames;
    struct usage start; /* of the frame in progress; time_ns is 0 until there is one */
    int start_thread;
    struct counts counts;
    struct governed governed;
};

/* These take the lock themselves. A GLX surface with no `native` window is off screen. */
void window_created(enum window_system system, void *display, uintptr_t handle, uintptr_t native);
void window_destroyed(struct call *call, enum window_system system, uintptr_t handle);
void windows_destroyed_with(struct call *call, void *display);
void window_x11_destroyed(uint32_t x_window);
/* For the one that stood in for a context with no surface. */
void window_stand_in_released(int64_t context_id);
/* A handle of 0 means the current surface. */
void window_set_interval(struct call *call, uintptr_t handle, int interval);
/* A hint that the current surface may have been resized. */
void window_viewport(struct call *call, int right, int top);
/* `visit` runs with the lock held, and must not add or forget windows. */
void windows_for_each(void visit(struct window *window, void *user), void *user);

/* For these the caller holds it. */
void windows_visit(void visit(struct window *window, void *user), void *user);
struct window *window_acquire(enum window_system system, void *display, uintptr_t handle);
void window_release(struct window *window);
/* Gives it an id, if it has none. */
void window_number(struct window *window);
/* Records its size, title and swap interval, if it has an id. */
void window_describe(const struct window *window);
/* Asks for the size of the current surface, where the X server does not tell us. */
void window_measure(struct window *window, const struct context *context);

static inline bool window_is(const struct window *window, enum window_system system,
                             uintptr_t handle)
{
    return window ? window->system == system && window->handle == handle : !handle;
}
