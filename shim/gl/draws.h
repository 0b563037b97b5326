/*
 * Draws and dispatches. A steady draw only counts: no clock, lock or allocation. A few are timed as
 * a sample, and one in an unfamiliar state finds its pass and whether it is a first use.
 */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/overdraw/fragments.h"
#include "shim/overdraw/lists.h"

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

COLD void steady_draw_stalled(struct thread *thread, uint32_t name, uint64_t tick);

static inline bool draw_has_new_state(const struct context *context)
{
    return context->changed || familiar_misses(&context->familiar);
}

static inline void draw_add_to_pass(struct pass_row *pass, int64_t vertices, int64_t instances)
{
    pass->draws++;
    pass->vertices += vertices * instances;
    pass->instances += instances;
}

static inline void draw_add_to_thread(struct thread *thread)
{
    POKE(thread->draws, PEEK(thread->draws) + 1);
    thread->samples.draws_until_timed--;
}

/* These three are all that a steady draw does. They keep their state in registers. */
__attribute__((always_inline)) static inline bool
draw_count_if_steady(struct thread *thread, int64_t vertices, int64_t instances)
{
    if (!thread || !thread->context || PEEK(*thread->call) || (vertices | instances) < 0 ||
        thread->context->changed || thread->context->familiar.touched ||
        draw_is_due_for_timing(&thread->samples, vertices * instances))
        return false;
    draw_add_to_thread(thread);
    draw_add_to_pass(thread->pass, vertices, instances);
    return true;
}

static inline uint64_t steady_draw_enter(struct thread *thread, uint32_t name)
{
    POKE(*thread->call, name);
    return PEEK(clock_tick);
}

static inline void steady_draw_leave(struct thread *thread, uint32_t name, uint64_t tick)
{
    if (UNLIKELY(PEEK(clock_tick) != tick))
        steady_draw_stalled(thread, name, tick);
    POKE(*thread->call, 0);
}

/* Either number may be UNMEASURED. */
__attribute__((always_inline)) static inline void draw_begin_as(struct call *call, int64_t vertices,
                                                                int64_t instances, struct draw draw)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    bool has_new_state = draw_has_new_state(context);
    bool needs_a_look =
        has_new_state || draw_is_due_for_timing(&thread->samples, vertices * instances);
    if (!has_new_state)
        thread->pass->program_switches += programs_take_switch(&context->programs);
    draw_add_to_thread(thread);
    if (UNLIKELY(needs_a_look)) {
        struct draw whole = draw;
        whole.vertices = (vertices | instances) < 0 ? UNMEASURED : vertices * instances;
        draw_prepare(call, &whole);
    }
    draw_add_to_pass(thread->pass, vertices, instances);
    thread->pass->unknown |= vertices | instances;
    thread->pass->draws_after_change += context->familiar.touched;
    context->familiar.touched = false;
}

__attribute__((always_inline)) static inline void draw_begin(struct call *call, int64_t vertices,
                                                             int64_t instances)
{
    draw_begin_as(call, vertices, instances, (struct draw){.kind = DRAW_PLAIN});
}

__attribute__((always_inline)) static inline void draw_end(struct call *call)
{
    if (UNLIKELY(call->timed))
        draw_finish(call);
}
