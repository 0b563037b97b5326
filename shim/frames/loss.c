#include "shim/frames/loss.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/window.h"
#include "shim/record/recorder.h"
#include "shim/record/snapshots.h"

static void record_loss(const struct context *context, const char *sign)
{
    record_event((struct record_event){.kind = EVENT_CONTEXT_LOST,
                                       .window = PEEK(this_thread->window_id),
                                       .id = context->id,
                                       .value = context->timer.last_finished_pass,
                                       .text = text_of(sign)});
}

COLD void context_lost(struct context *context, const char *sign)
{
    if (context->lost)
        return;
    context->lost = true;
    record_loss(context, sign);
    timer_abandon(context, GPU_CONTEXT_LOST);
    snapshots_request(SNAPSHOT_CONTEXT_LOST);
}

void context_reset_seen(struct context *context, GLenum status)
{
    const char *sign = status == GL_GUILTY_CONTEXT_RESET     ? "GL_GUILTY_CONTEXT_RESET"
                       : status == GL_INNOCENT_CONTEXT_RESET ? "GL_INNOCENT_CONTEXT_RESET"
                                                             : "GL_UNKNOWN_CONTEXT_RESET";
    if (status == GL_NO_ERROR)
        return;
    /* Only the status tells whose fault it was, so it is worth a second record. */
    if (record_is_new(hash_mix(context->id, status)) && context->lost)
        record_loss(context, sign);
    context_lost(context, sign);
}

bool loss_check_swap(struct call *call, bool succeeded)
{
    struct thread *thread = call->thread;
    if (succeeded || !call->context || !thread->surface || call->object != thread->surface)
        return succeeded;
    pthread_mutex_lock(&windows_lock);
    work_hand_over(thread, thread->surface, thread->last_clock_ns);
    pthread_mutex_unlock(&windows_lock);
    timer_frame_ended(thread);
    return false;
}
