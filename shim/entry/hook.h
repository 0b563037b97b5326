/* The form of every hook. Only the generated source includes this. */
#pragma once

#include "format/ring.h"
#include "shim/entry/dispatch.h"
#include "shim/frames/current.h"
#include "shim/frames/frame.h"
#include "shim/frames/loss.h"
#include "shim/frames/window.h"
#include "shim/gl/debug.h"
#include "shim/gl/draws.h"
#include "shim/gl/formats.h"
#include "shim/gl/sync.h"
#include "shim/gpu/governor.h"
#include "shim/shaders/builds.h"
#include "shim/shaders/in_use.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

#define BARE(...) __VA_ARGS__
#define VOID_DECLARE(type)
#define VOID_KEEP
#define VOID_RESULT
#define VOID_RETURN
#define VOID_NOTHING
#define VALUE_DECLARE(type) type result = 0
#define VALUE_KEEP result =
#define VALUE_RESULT result
#define VALUE_RETURN return
#define VALUE_NOTHING 0
#define COMMON_PLACE __attribute__((hot))
#define OTHER_PLACE

/* Each list also comes with a trailing comma, where it is not empty: `leading` and `passed`. */
#define HOOK(use, name, id, offset, shape, type, kind, parameters, leading, arguments, passed,  \
             before, after)                                                                     \
    HOOK_BODY(use, name, id, offset, shape, type, kind, parameters, leading, arguments, before, \
              after)                                                                            \
    HOOK_ENTRIES(use, hook_##name, name, id, type, kind, parameters, passed)

/* The commonest draws have a short cut in front of the body. `size` is vertices and instances. */
#define STEADY_HOOK(use, name, id, offset, shape, type, kind, parameters, leading, arguments, \
                    passed, size, unused)                                                     \
    HOOK_BODY(use, name, id, offset, SHAPE_DRAW, type, kind, parameters, leading, arguments,  \
              (draw_begin(call, BARE size)), (draw_end(call)))                                \
    __attribute__((always_inline)) static inline void steady_##name(                          \
        BARE leading hook_function real)                                                      \
    {                                                                                         \
        struct thread *thread = this_thread;                                                  \
        if (UNLIKELY(!real || !draw_count_if_steady(thread, BARE size))) {                    \
            hook_##name(BARE passed real);                                                    \
            return;                                                                           \
        }                                                                                     \
        uint64_t tick = steady_draw_enter(thread, offset);                                    \
        ((void(*) parameters)real) arguments;                                                 \
        steady_draw_leave(thread, offset, tick);                                              \
    }                                                                                         \
    HOOK_ENTRIES(use, steady_##name, name, id, type, kind, parameters, passed)

#define HOOK_BODY(use, name, id, offset, shape, type, kind, parameters, leading, arguments,        \
                  before, after)                                                                   \
    use##_PLACE __attribute__((noinline)) static type hook_##name(BARE leading hook_function real) \
    {                                                                                              \
        if (UNLIKELY(!real) && !(real = dispatch_resolve(id)))                                     \
            return kind##_NOTHING;                                                                 \
        struct call call[1];                                                                       \
        kind##_DECLARE(type);                                                                      \
        if (!call_enter(call, offset, shape)) {                                                    \
            kind##_KEEP((type(*) parameters)real) arguments;                                       \
            return kind##_RESULT;                                                                  \
        }                                                                                          \
        BARE before;                                                                               \
        if (__builtin_expect(call->timed, shape_is_timed(shape))) {                                \
            for (bool runs = call_start(call); runs; runs = call_ran(call))                        \
                kind##_KEEP((type(*) parameters)real) arguments;                                   \
        } else {                                                                                   \
            call->tick = PEEK(clock_tick);                                                         \
            kind##_KEEP((type(*) parameters)real) arguments;                                       \
            if (UNLIKELY(PEEK(clock_tick) != call->tick))                                          \
                call_note_stall(call);                                                             \
        }                                                                                          \
        BARE after;                                                                                \
        call_leave(call, shape);                                                                   \
        return kind##_RESULT;                                                                      \
    }

#define HOOK_ENTRIES(use, body, name, id, type, kind, parameters, passed) \
    HOOK_SLOT(use, body, name, id, 0, type, kind, parameters, passed)     \
    HOOK_SLOT(use, body, name, id, 1, type, kind, parameters, passed)     \
    HOOK_SLOT(use, body, name, id, 2, type, kind, parameters, passed)     \
    HOOK_SLOT(use, body, name, id, 3, type, kind, parameters, passed)     \
    use##_PLACE EXPORT type export_##name parameters __asm__(#name)       \
        __attribute__((alias("thunk0_" #name)));

#define HOOK_SLOT(use, body, name, id, slot, type, kind, parameters, passed) \
    use##_PLACE static type thunk##slot##_##name parameters                  \
    {                                                                        \
        kind##_RETURN body(BARE passed PEEK(hook_targets[id][slot]));        \
    }

/* A switch, because a table of addresses would be relocated in every process. */
#define HOOK_ADDRESS(name, id, slot) \
    case (id) * HOOK_SLOTS + (slot): \
        return (hook_function)thunk##slot##_##name;
#define HOOK_ADDRESSES(name, id) \
    HOOK_ADDRESS(name, id, 0)    \
    HOOK_ADDRESS(name, id, 1) HOOK_ADDRESS(name, id, 2) HOOK_ADDRESS(name, id, 3)

#define HOOK_TABLES(count, names, ...)                      \
    const int hook_count = count;                           \
    const char hook_names[] = names;                        \
    const size_t hook_names_size = sizeof hook_names;       \
    const uint16_t hook_name_offsets[] = {__VA_ARGS__};     \
    _Atomic(hook_function) hook_targets[count][HOOK_SLOTS]; \
    static_assert(sizeof hook_names <= RING_CALL_NAMES, "the ring has no room for the names");
