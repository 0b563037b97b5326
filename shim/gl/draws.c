#include "shim/gl/draws.h"

#include "shim/base/hash.h"
#include "shim/gpu/governor.h"
#include "shim/record/writer.h"
#include "shim/shaders/builds.h"

enum { LARGE_DRAW = 1024 };

static uint64_t draw_signature(struct context *context, uint32_t units)
{
    const struct target *target = framebuffer_target(context);
    uint64_t formats = pack_enums(target->color_format, target->depth_format, target->samples, 0);
    return hash_mix(context->state.signature ^ formats,
                    textures_signature(&context->textures, units));
}

static void describe_state(struct context *context, struct buffer *text)
{
    const struct target *target = framebuffer_target(context);
    buffer_printf(text, "target=");
    target_append_format(target, text);
    buffer_printf(text, "\nsamples=%d\n", target->samples);
    state_describe(&context->state, text);
    textures_describe(&context->textures, programs_texture_units(context), text);
}

/* Even if it was chosen as a sample. */
static void time_exactly(struct call *call, enum call_class class)
{
    call_time(call, class);
    call->weight = 1;
    call->is_sample = false;
}

COLD static void note_new_state(struct call *call)
{
    time_exactly(call, CLASS_FIRST_USE);
    call->thread->work.counts.new_states++;
}

static void examine_state(struct call *call)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    bool switched = programs_resolve(context, false);
    uint32_t units = programs_texture_units(context);
    if (context->timer.level == TIMING_DRAW)
        timer_close(thread, CLOSE_SPLIT);
    const struct pass_row *earlier = thread->pass;
    bool follows_flush = !context->timer.is_open;
    bool is_settled = pass_for_draw(thread, units, false);
    if (context->changed || !is_settled)
        familiar_forget(&context->familiar);
    if (is_settled)
        familiar_remember(&context->familiar);
    bool is_first_on_target =
        thread->pass != earlier && (!earlier->id || thread->pass->target != earlier->target);
    /* Here a driver may wait for earlier work, so a sample would not do. */
    if (is_first_on_target || (follows_flush && context->timer.is_open))
        time_exactly(call, CLASS_DRAW);
    /* A software renderer does the vertex work inside the call. */
    thread->samples.large_draw = context->timer.quirks->deferred ? LARGE_DRAW : INT64_MAX;
    context->changed = context->timer.level == TIMING_DRAW;
    if (context->changed)
        context->timer.open.program = programs_hash(context);
    context->familiar.touched = true;
    thread->pass->program_switches += switched;
    thread->pass->redundant_binds += context->programs.redundant_binds;
    context->programs.redundant_binds = 0;
    if (!governor_filter(call, true) &&
        programs_meet_state(context, draw_signature(context, units)))
        note_new_state(call);
}

HOT void draw_prepare(struct call *call, const struct draw *draw)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    sample_draw(call, draw->vertices);
    if (call->timed)
        writer_begin_trace();
    if (!context_executes(context)) {
        passes_end_visit(thread);
        thread->pass = &thread->passes.rows[MAX_PASSES];
    } else if (draw_has_new_state(context) && !context->in_primitive) {
        examine_state(call);
    }
    if (overdraw_draw(call, draw))
        samples_time_next_draw(&thread->samples);
}

void draw_uncounted(struct call *call, enum draw_kind kind)
{
    pass_touch(call);
    overdraw_draw(call, &(struct draw){kind, UNMEASURED, .uncounted = true});
}

void primitive_end(struct call *call)
{
    call->context->in_primitive = false;
    if (call->context->overdraw.capturing)
        overdraw_primitive_ended(call);
}

HOT void clear_begin(struct call *call, GLbitfield mask, GLenum buffer, bool named)
{
    if (buffer == GL_DEPTH || buffer == GL_DEPTH_STENCIL)
        mask |= GL_DEPTH_BUFFER_BIT;
    if (buffer == GL_STENCIL || buffer == GL_DEPTH_STENCIL)
        mask |= GL_STENCIL_BUFFER_BIT;
    pass_clear(call);
    overdraw_cleared(call, mask, named);
}

COLD static void finish_first_use(struct call *call, bool with_state)
{
    struct buffer state = {};
    if (with_state && builds_would_record_use(call))
        describe_state(call->context, &state);
    builds_record_use(call, buffer_text(&state));
    buffer_finish(&state);
}

HOT void draw_finish(struct call *call)
{
    recipe_note_draw(call);
    call->subject.program = programs_hash(call->context);
    if (call->class == CLASS_FIRST_USE)
        finish_first_use(call, true);
    else
        sample_draw_ended(call);
}

void steady_draw_stalled(struct thread *thread, uint32_t name, uint64_t tick)
{
    struct call call = {.thread = thread,
                        .context = thread->context,
                        .name = name,
                        .class = CLASS_DRAW,
                        .tick = tick};
    thread->outer_call = &call;
    call_note_stall(&call);
    draw_end(&call);
    call_leave(&call, SHAPE_DRAW);
    thread->outer_call = nullptr;
}

int64_t draw_vertex_sum(const GLsizei *counts, GLsizei draws)
{
    int64_t sum = 0;
    for (GLsizei i = 0; counts && i < draws; i++)
        sum += counts[i];
    return sum;
}

void dispatch_begin(struct call *call)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    thread->work.counts.dispatches++;
    writer_begin_trace();
    programs_resolve(context, true);
    if (context->timer.level == TIMING_DRAW)
        timer_close(thread, CLOSE_SPLIT);
    pass_for_draw(thread, 0, true);
    if (context->timer.level == TIMING_DRAW)
        context->timer.open.program = programs_hash(context);
    context->changed = true;
    if (programs_meet_state(context, 1))
        note_new_state(call);
}

void dispatch_end(struct call *call)
{
    recipe_note_dispatch(call);
    call->subject.program = programs_hash(call->context);
    timer_dispatched(call);
    if (call->class == CLASS_FIRST_USE)
        finish_first_use(call, false);
}

void list_begin(struct call *call, GLuint list, GLenum mode)
{
    struct context *context = call->context;
    context->changed = true;
    if (!list || context->list_mode || context->in_primitive ||
        (mode != GL_COMPILE && mode != GL_COMPILE_AND_EXECUTE))
        return;
    context->list_mode = mode;
    list_opened(context, list);
}

void list_end(struct call *call)
{
    list_closed(call->context);
    call->context->list_mode = 0;
    call->context->changed = true;
}
