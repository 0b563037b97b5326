#include "shim/frames/loss.h"

#include "shim/frames/call.h"
#include "shim/frames/window.h"
#include "shim/record/recorder.h"
#include "shim/record/snapshots.h"

void context_lost(struct context *context, const char *sign)
{
    if (context->lost)
        return;
    context->lost = true;
    record_event((struct record_event){.kind = EVENT_CONTEXT_LOST,
                                       .window = PEEK(this_thread->window_id),
                                       .id = context->id,
                                       .value = context->timer.last_finished_pass,
                                       .text = text_of(sign)});
    timer_abandon(context, GPU_CONTEXT_LOST);
    snapshots_request(SNAPSHOT_CONTEXT_LOST);
}

void context_reset_seen(struct context *context, GLenum status)
{
    if (status != GL_NO_ERROR)
        context_lost(context, status == GL_GUILTY_CONTEXT_RESET     ? "GL_GUILTY_CONTEXT_RESET"
                              : status == GL_INNOCENT_CONTEXT_RESET ? "GL_INNOCENT_CONTEXT_RESET"
                                                                    : "GL_UNKNOWN_CONTEXT_RESET");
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
