/* Carrying out what policy.c decides. */
#include "shim/gpu/governor.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#define GLX_BACK_BUFFER_AGE 0x20F4
#define FENCE_PATIENCE_NS (2 * SECOND)

void governor_buffer_reused(struct call *call)
{
    if (call->thread->surface)
        POKE(call->thread->surface->governed.exempt, true);
}

void governor_framebuffer_read(struct call *call)
{
    if (!call->context->framebuffers.read)
        governor_buffer_reused(call);
}

void governor_surface_attribute(struct call *call, int attribute)
{
    if (attribute == EGL_BUFFER_AGE_EXT || attribute == GLX_BACK_BUFFER_AGE ||
        attribute == EGL_SWAP_BEHAVIOR)
        governor_buffer_reused(call);
}

bool governor_filter(struct call *call, bool is_draw)
{
    struct context *context = call->context;
    struct window *window = call->thread->surface;
    if (!governor_may_skip() || !window || context->framebuffers.draw)
        return false;
    /* A skipped glBegin would leave its glEnd in error, and a list may hold anything. */
    struct text name = call_name(call);
    if (context->list_mode ||
        (is_draw && (draw_has_effects(context) || text_is(name, "glBegin") ||
                     !strncmp(name.data, "glCallList", strlen("glCallList"))))) {
        governor_buffer_reused(call);
        return false;
    }
    context->changed = true;
    if (!PEEK(window->governed.skipping))
        return false;
    call_time(call, CLASS_DRAW);
    return call->skip = true;
}

bool governor_skips_swap(struct call *call, struct window *window)
{
    if (!PEEK(window->governed.skipping))
        return false;
    call->thread->work.counts.flags |= FRAME_GOVERNED;
    return true;
}

static void wait_for_frames_in_flight(struct call *call, struct window *window)
{
    const struct gl_api *gl = &call->context->gl;
    struct buffer *fences = &window->governed.fences;
    if (window->governed.fence_context != call->context->id)
        fences->size = 0; /* they go with their context */
    window->governed.fence_context = call->context->id;
    GLsync fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    buffer_append(fences, &fence, sizeof(GLsync));
    if ((int64_t)(fences->size / sizeof(GLsync)) < process.options.max_frames_in_flight)
        return;
    memcpy(&fence, fences->data, sizeof(GLsync));
    memmove(fences->data, fences->data + sizeof(GLsync), fences->size -= sizeof(GLsync));
    int64_t began_ns = call_begin_wait(call->thread);
    GLenum outcome = gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, FENCE_PATIENCE_NS);
    gl->DeleteSync(fence);
    call_charge(call->thread, CLASS_OWN, began_ns);
    if (outcome != GL_ALREADY_SIGNALED)
        record_event((struct record_event){.kind = EVENT_GOVERNOR,
                                           .window = window->id,
                                           .id = GOVERNOR_BACKPRESSURE,
                                           .value = to_us(call->thread->last_clock_ns - began_ns)});
}

/* With no swap to pace it, a thread that has no other window would spin. */
static void rest_for_a_frame(struct call *call)
{
    int64_t began_ns = call_begin_wait(call->thread);
    int64_t spent_ns = began_ns - call->thread->meter.total.time_ns;
    struct timespec rest = timespec_of(MAX(process_budget_ns() - spent_ns, 0));
    nanosleep(&rest, NULL);
    call_charge(call->thread, CLASS_OWN, began_ns);
}

void governor_after_swap(struct call *call, struct window *window)
{
    struct context *context = call->context;
    if (call->skip && window->start.time_ns == call->thread->meter.total.time_ns)
        rest_for_a_frame(call);
    if (call->skip || !process.options.max_frames_in_flight || !context_accepts_calls(context))
        return;
    if (context->gl.has_fences)
        wait_for_frames_in_flight(call, window);
    else
        record_limit(
            "max_frames_in_flight needs the fences of GL 3.2 or GLES 3; it is not applied");
}
