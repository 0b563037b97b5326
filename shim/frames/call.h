/*
 * One hooked call: call_enter, the row's first handlers, the real function, the row's last
 * handlers, call_leave. A light call reads no clock; the watchdog's tick shows whether it stalled.
 */
#pragma once

#include "shim/frames/context.h"
#include "shim/frames/thread.h"

#include <errno.h>

enum shape {
    SHAPE_STATE, /* these four are light, unless a handler says otherwise */
    SHAPE_QUERY,
    SHAPE_DRAW,
    SHAPE_BUFFER,
    SHAPE_SUBMIT, /* these are timed, each in its class */
    SHAPE_COMPILE,
    SHAPE_TEXTURE,
    SHAPE_SYNC,
    SHAPE_PRESENT,
    SHAPE_SYSTEM, /* these two need no current context */
    SHAPE_LOOKUP,
};

/* What a slow call was working on. */
struct subject {
    enum object_kind kind;
    int64_t object, program, bytes, width, height;
};

struct call {
    struct thread *thread;
    struct context *context;
    uint32_t name;
    enum call_class class;
    bool timed;
    uint64_t tick; /* when a light call began */

    /* The rest is set only once `timed` is. */
    bool skip;      /* the real function is not called */
    bool explained; /* a handler has written a record about it */
    bool is_sample; /* of calls so quick that it must make no system call */
    bool is_large;  /* timed because of its size */
    bool repeating; /* this run of the real function is not the app's */
    int app_errno, *errno_address;
    int32_t weight; /* how many calls it stands for */
    int64_t start_ns, duration_ns, off_cpu_ns;
    struct subject subject;
    void *object; /* passed from a row's first handlers to its last */
    /* If set, called after each run of the real function. True to run it again. */
    bool (*again)(struct call *call);
};

/* Turns a light call into a timed one, before it runs. */
void call_time(struct call *call, enum call_class class);
/* The same for one that stands for `weight` quick calls. */
void call_time_as_sample(struct call *call, enum call_class class, int32_t weight);
/* These bracket a wait of the shim's own inside a hook. The first returns `from_ns`. The last is
 * for work that a timed call, which has not run yet, would have done itself. */
int64_t call_begin_wait(struct thread *thread);
void call_charge(struct thread *thread, enum call_class class, int64_t from_ns);
void call_extend(struct call *call, int64_t from_ns);
struct text call_name(const struct call *call);

bool call_enter_system(struct call *call, enum shape shape);
/* Around a timed call's real function. Each is true if that is to run next. */
bool call_start(struct call *call);
bool call_ran(struct call *call);
/* After a light call that ended in another tick. */
COLD void call_note_stall(struct call *call);
void call_account(struct call *call);

static inline enum call_class class_of_shape(enum shape shape)
{
    switch (shape) {
    case SHAPE_QUERY:
        return CLASS_QUERY;
    case SHAPE_COMPILE:
        return CLASS_COMPILE;
    case SHAPE_TEXTURE:
        return CLASS_TEXTURE;
    case SHAPE_BUFFER:
        return CLASS_BUFFER;
    case SHAPE_SYNC:
        return CLASS_SYNC;
    case SHAPE_PRESENT:
        return CLASS_SWAP;
    default:
        return CLASS_DRAW;
    }
}

static inline bool shape_is_timed(enum shape shape)
{
    return shape >= SHAPE_SUBMIT && shape != SHAPE_LOOKUP;
}

/* False for a call that is only forwarded: with no context, or made from inside another hook. */
__attribute__((always_inline)) static inline bool call_enter(struct call *call, uint32_t name,
                                                             enum shape shape)
{
    struct thread *thread = call->thread = this_thread;
    call->name = name;
    call->class = class_of_shape(shape);
    call->timed = false;
    if (shape >= SHAPE_SYSTEM)
        return call_enter_system(call, shape);
    if (UNLIKELY(!thread || !(call->context = thread->context) || PEEK(*thread->call)))
        return false;
    thread->outer_call = call;
    POKE(*thread->call, name);
    if (shape_is_timed(shape) || (shape == SHAPE_QUERY && thread->driver_is_threaded))
        call_time(call, call->class);
    return true;
}

__attribute__((always_inline)) static inline void call_leave(struct call *call, enum shape shape)
{
    if (shape == SHAPE_LOOKUP)
        return;
    if (shape != SHAPE_DRAW && shape != SHAPE_QUERY && shape < SHAPE_PRESENT &&
        UNLIKELY(call->context->list_mode))
        list_note_call(call);
    if (__builtin_expect(call->timed, shape_is_timed(shape)))
        call_account(call);
    if (shape == SHAPE_SYSTEM)
        call->thread->in_system_call = false;
    POKE(*call->thread->call, 0);
}
