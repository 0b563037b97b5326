/*
 * Draws and dispatches. A steady draw only counts: no clock, lock or allocation. A few are timed as
 * a sample, and one that follows a change of state finds its pass and whether it is a first use.
 */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/overdraw/fragments.h"
#include "shim/overdraw/lists.h"

void draws_restart_sampling(struct thread *thread);
void draw_prepare(struct call *call, const struct draw *draw);
void draw_finish(struct call *call);
int64_t draw_vertex_sum(const GLsizei *counts, GLsizei draws);

/* For calls that draw, but are not counted as draws. */
void draw_uncounted(struct call *call, enum draw_kind kind);
void primitive_end(struct call *call);
/* `buffer` is that of glClearBuffer, or 0 to go by `mask`. */
void clear_begin(struct call *call, GLbitfield mask, GLenum buffer, bool named);

void dispatch_begin(struct call *call);
void dispatch_end(struct call *call);

void list_begin(struct call *call, GLuint list, GLenum mode);
void list_end(struct call *call);

/* Either number may be UNMEASURED. */
__attribute__((always_inline)) static inline void draw_begin_as(struct call *call, int64_t vertices,
                                                                int64_t instances, struct draw draw)
{
    struct thread *thread = call->thread;
    POKE(thread->draws, PEEK(thread->draws) + 1);
    if (__builtin_expect(--thread->draws_until_timed <= 0 || call->context->changed ||
                             vertices * instances >= thread->large_draw,
                         0)) {
        struct draw whole = draw;
        whole.vertices = (vertices | instances) < 0 ? UNMEASURED : vertices * instances;
        draw_prepare(call, &whole);
    }
    struct pass_row *pass = thread->pass;
    pass->draws++;
    pass->vertices += vertices * instances;
    pass->instances += instances;
    pass->unknown |= vertices | instances;
}

__attribute__((always_inline)) static inline void draw_begin(struct call *call, int64_t vertices,
                                                             int64_t instances)
{
    draw_begin_as(call, vertices, instances, (struct draw){.kind = DRAW_PLAIN});
}

__attribute__((always_inline)) static inline void draw_end(struct call *call)
{
    if (call->timed)
        draw_finish(call);
}
