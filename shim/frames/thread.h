/* What the shim keeps for each app thread that uses GL. Only atomics are read by other threads. */
#pragma once

#include "shim/frames/usage.h"
#include "shim/frames/work.h"
#include "shim/gl/passes.h"
#include "shim/gl/samples.h"
#include "shim/overdraw/overdraw.h"

struct thread {
    struct context *context;
    _Atomic uint32_t *call;  /* the hook that it is in, as an offset into hook_names; or 0 */
    _Atomic uint64_t draws;  /* ever */
    struct call *outer_call; /* that hook's state, on the stack */
    struct pass_row *pass;
    struct samples samples;
    bool driver_is_threaded; /* of the current context */

    int64_t last_clock_ns;
    bool in_system_call;
    struct window *surface;
    struct meter meter;
    struct work work;
    struct pass_list passes;
    struct overdraw_thread overdraw;
    int64_t usual_frame_ns;

    _Atomic int id;               /* 0 while this slot is free */
    _Atomic uint32_t timed_calls; /* ever */
    _Atomic uint64_t draws_handed_over;
    _Atomic int window_id;  /* where its work would go now, or 0 */
    _Atomic int64_t due_ns; /* when its next swap becomes overdue */
    _Atomic uint32_t times_seen_asleep, times_seen_idle;
    _Atomic uint32_t unshared_call; /* for threads beyond those that the ring has room for */
};

extern thread_local struct thread *this_thread
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

/* The calling thread's state, made on first use. nullptr if it cannot be traced. */
struct thread *thread_join(void);
/* The slots, free or not, are never freed. nullptr after the last. */
struct thread *thread_in_slot(int slot);
/* In a forked child. */
void threads_forget(void);

/* For the watchdog. */
struct thread_view {
    struct thread *thread;
    int id, window;
    uint32_t call;
    uint64_t progress; /* changes when a call ends */
    int64_t due_ns;
};

/* False after the last slot. */
bool thread_view(int slot, int64_t now_ns, struct thread_view *view);
void thread_seen_asleep(const struct thread_view *view, bool idle);
