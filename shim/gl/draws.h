/*
 * Draws and dispatches. A steady draw only counts: no clock, lock or allocation. A few are timed as
 * a sample, and one that follows a change of state finds its pass and whether it is a first use.
 */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"

void draws_restart_sampling(struct thread *thread);
void draw_prepare(struct call *call);
void draw_finish(struct call *call);
int64_t draw_vertex_sum(const GLsizei *counts, GLsizei draws);

void dispatch_begin(struct call *call);
void dispatch_end(struct call *call);

void list_begin(struct call *call, GLuint list, GLenum mode);
void list_end(struct call *call);

/* Either number may be UNMEASURED. */
__attribute__((always_inline)) static inline void draw_begin(struct call *call, int64_t vertices,
                                                             int64_t instances)
{
    struct thread *thread = call->thread;
    POKE(thread->draws, PEEK(thread->draws) + 1);
    if (__builtin_expect(--thread->draws_until_timed <= 0 || call->context->changed, 0))
        draw_prepare(call);
    struct pass_row *pass = thread->pass;
    pass->draws++;
    pass->vertices += vertices * instances;
    pass->instances += instances;
    pass->unknown |= vertices | instances;
}

__attribute__((always_inline)) static inline void draw_end(struct call *call)
{
    if (call->timed)
        draw_finish(call);
}
