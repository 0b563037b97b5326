#include "shim/gl/sync.h"

#include "shim/gl/formats.h"
#include "shim/gpu/governor.h"

void sync_drain_queue(struct call *call)
{
    struct context *context = call->context;
    struct timer *timer = &context->timer;
    if (LIKELY(!context->gl.drains_at_swap) || context->in_primitive || context->lost)
        return;
    struct segment *last =
        timer->end != timer->flushed ? timer_segment(timer, timer->end - 1) : nullptr;
    bool just_closed = last && last->closed_ns >= call->thread->last_clock_ns;
    int64_t began_ns = call_begin_wait(call->thread);
    context->gl.GetString(GL_VENDOR);
    call_charge(call->thread, CLASS_QUEUE, began_ns);
    if (just_closed && timer->quirks->deferred)
        last->closed_ns = call->thread->last_clock_ns; /* only now does it reach the GPU */
}

void sync_flush(struct call *call)
{
    timer_close(call->thread, call->context->gl.threaded ? CLOSE_AND_FLUSH : CLOSE_AT_FLUSH);
}

void sync_wait(struct call *call)
{
    call->thread->work.counts.sync_calls++;
    timer_close(call->thread, CLOSE_AT_FLUSH);
    sync_drain_queue(call);
}

static void wait_for_access(struct call *call, void before(struct call *call))
{
    if (call->context->timer.quirks->deferred && !call->context->gl.threaded) {
        call->thread->work.counts.sync_calls++;
        before(call);
    } else {
        sync_wait(call);
    }
}

void sync_access(struct call *call)
{
    wait_for_access(call, timer_before_access);
}

void sync_read_pixels(struct call *call, GLsizei width, GLsizei height, GLenum format, GLenum type)
{
    call->subject.width = width;
    call->subject.height = height;
    call->subject.bytes =
        (int64_t)MAX(width, 0) * MIN(MAX(height, 0), 1 << 20) * pixel_bytes(format, type);
    governor_framebuffer_read(call);
    /* Into a buffer it does not wait, and must not be made to. */
    if (buffer_bound_to(call->context, GL_PIXEL_PACK_BUFFER))
        timer_before_read(call);
    else
        wait_for_access(call, timer_before_read);
}

void sync_fence(struct call *call, uint64_t timeout)
{
    if (!timeout)
        return;
    call->thread->work.counts.sync_calls++;
    /* On hardware the open segment would span the wait. */
    if (!call->context->timer.quirks->deferred)
        timer_close(call->thread, CLOSE_AT_FLUSH);
}

void sync_query(struct call *call, GLenum parameter)
{
    if (buffer_bound_to(call->context, GL_QUERY_BUFFER))
        return;
    if (parameter == GL_QUERY_RESULT) {
        call_time(call, CLASS_SYNC);
        call->thread->work.counts.sync_calls++;
        sync_drain_queue(call);
    } else {
        call_time(call, CLASS_QUERY);
    }
    timer_before_access(call);
}
