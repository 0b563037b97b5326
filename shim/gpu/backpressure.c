#include "shim/gpu/backpressure.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

/* A hung GPU is the driver's to deal with; the app must get to hear of it. */
static constexpr int64_t PATIENCE_NS = 2 * SECOND;

/* Those of windows that are gone are let go, once there are this many. */
enum { MOST_FENCES = 2048 };

struct fence {
    GLsync sync;
    int window;
};

/* Adds a fence, and takes out the one that is now due, if any. They live in the share group. */
static struct fence exchange(struct share_group *group, struct fence fence)
{
    HOLD(&group->lock);
    buffer_append(&group->fences, &fence, sizeof fence);
    struct fence *fences = (struct fence *)group->fences.data;
    size_t count = group->fences.size / sizeof fence, oldest = 0;
    int64_t in_flight = 0;
    for (size_t i = count; i--;) {
        if (fences[i].window == fence.window) {
            in_flight++;
            oldest = i;
        }
    }
    if (in_flight < process.options.max_frames_in_flight) {
        if (count < MOST_FENCES)
            return (struct fence){};
        oldest = 0;
    }
    struct fence due = fences[oldest];
    memmove(fences + oldest, fences + oldest + 1, (count - oldest - 1) * sizeof fence);
    group->fences.size -= sizeof fence;
    return due;
}

static int number_of(struct window *window)
{
    HOLD(&windows_lock);
    window_number(window);
    return window->id;
}

APART void backpressure_apply(struct call *call, struct window *window)
{
    const struct gl_api *gl = &call->context->gl;
    if (!gl->has_fences) {
        record_limit(
            "max_frames_in_flight needs the fences of GL 3.2 or GLES 3; it is not applied");
        return;
    }
    int64_t began_ns = call_begin_wait(call->thread);
    int id = number_of(window);
    struct fence due = exchange(
        call->context->group, (struct fence){gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), id});
    GLenum outcome = GL_ALREADY_SIGNALED;
    if (due.sync) {
        outcome = gl->ClientWaitSync(due.sync, GL_SYNC_FLUSH_COMMANDS_BIT, PATIENCE_NS);
        gl->DeleteSync(due.sync);
    }
    call_charge(call->thread, CLASS_OWN, began_ns);
    if (outcome != GL_ALREADY_SIGNALED)
        record_event((struct record_event){.kind = EVENT_GOVERNOR,
                                           .window = id,
                                           .id = GOVERNOR_BACKPRESSURE,
                                           .value = to_us(call->thread->last_clock_ns - began_ns)});
}
