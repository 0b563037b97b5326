/* A GL context and its shadow state. Only the thread that it is current on touches it. */
#pragma once

#include "shim/frames/binding.h"
#include "shim/frames/usage.h"
#include "shim/gl/api.h"
#include "shim/gl/buffers.h"
#include "shim/gl/debug.h"
#include "shim/gl/effects.h"
#include "shim/gl/familiar.h"
#include "shim/gl/framebuffers.h"
#include "shim/gl/state.h"
#include "shim/gl/textures.h"
#include "shim/gpu/timer.h"
#include "shim/overdraw/overdraw.h"
#include "shim/shaders/in_use.h"

struct context {
    bool changed;      /* the next draw must look at the state */
    bool in_primitive; /* between glBegin and glEnd */
    bool lost;
    GLenum list_mode; /* of the open display list, or 0 */
    struct familiar familiar;

    int64_t id; /* 0 until it first becomes current */
    struct share_group *group;
    struct gl_api gl;
    struct gl_state state;
    struct texture_bindings textures;
    struct buffer_bindings buffers;
    struct framebuffer_bindings framebuffers;
    struct programs_in_use programs;
    struct debug_groups groups;
    struct effects effects;
    struct timer timer;
    struct overdraw overdraw;

    struct usage first_current; /* frame 0 of its first window starts here */
    int first_thread;
    bool has_swapped;

    enum window_system system;
    void *display;
    int references; /* the app's handle, and a thread that it is current on */
};

/* Any thread. */
void context_created(enum window_system system, void *display, void *handle, void *share);
void context_destroyed(struct call *call, void *handle);
void contexts_destroyed_with(struct call *call, void *display);
/* The context that has just become current, with a reference. `real` is the call that did it. */
struct context *context_acquire(const struct binding *binding, hook_function real);
void context_release(struct context *context);

/* Whether a GL call of ours would be executed at once, and with no error. */
static inline bool context_accepts_calls(const struct context *context)
{
    return LIKELY(!context->in_primitive && !context->list_mode && !context->lost);
}

/* Whether the app's state changes and draws take effect, as against going only into a list. */
static inline bool context_executes(const struct context *context)
{
    return LIKELY(context->list_mode != GL_COMPILE);
}
