#include "shim/frames/loss.h"

#include "shim/frames/thread.h"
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
