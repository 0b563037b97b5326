/* Which context and surface are current on a thread. */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"

/* Before and after a make-current call. */
void current_leaving(struct call *call);
void current_changed(struct call *call, bool succeeded, struct binding binding, hook_function real);
void current_released_by_egl(struct call *call);
void display_terminated(struct call *call, void *display);
/* The thread is ending. Makes no GL call. */
void current_abandon(struct thread *thread);
