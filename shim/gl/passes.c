#include "shim/gl/passes.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

static struct pass_row *row_for(struct pass_list *passes, int64_t id)
{
    for (int i = passes->row_count; i--;)
        if (passes->rows[i].id == id)
            return &passes->rows[i];
    if (passes->row_count == MAX_PASSES) {
        record_limit("more than 128 passes in a frame; the later ones are not told apart");
        return &passes->rows[MAX_PASSES];
    }
    passes->rows[passes->row_count] = (struct pass_row){.id = id};
    return &passes->rows[passes->row_count++];
}

void passes_restart(struct thread *thread)
{
    struct pass_list *passes = &thread->passes;
    passes->visit.active = false;
    passes->row_count = passes->visit_count = passes->rendered_count = 0;
    thread->pass = &passes->rows[MAX_PASSES];
    *thread->pass = (struct pass_row){0};
    if (thread->context)
        thread->context->changed = true;
}

void passes_end_visit(struct thread *thread)
{
    struct visit *visit = &thread->passes.visit;
    if (visit->active && visit->phase == PHASE_NONE)
        row_for(&thread->passes, visit->transfer_id);
    visit->active = false;
}

int64_t passes_current_id(struct thread *thread)
{
    const struct visit *visit = &thread->passes.visit;
    if (visit->active && visit->phase == PHASE_NONE)
        return row_for(&thread->passes, visit->transfer_id)->id;
    return thread->pass->id;
}

/* Binds before a frame's first draw are left for that draw's pass. */
static void take_redundant_binds(struct thread *thread)
{
    if (!thread->context || !thread->pass->id)
        return;
    thread->pass->redundant_binds += thread->context->programs.redundant_binds;
    thread->context->programs.redundant_binds = 0;
}

void passes_record(struct thread *thread, int64_t window, int64_t frame)
{
    struct pass_list *passes = &thread->passes;
    struct counts *counts = &thread->work.counts;
    /* In these modes every draw looks like one that follows a change. */
    bool sees_batches = process.options.gpu_timing != TIMING_DRAW && !governor_may_skip();
    take_redundant_binds(thread);
    passes_end_visit(thread);
    for (int i = 0; i <= passes->row_count; i++) {
        const struct pass_row *row = &passes->rows[i < passes->row_count ? i : MAX_PASSES];
        int64_t vertices = row->unknown < 0 ? UNMEASURED : row->vertices;
        counts->vertices = sum_if_measured(counts->vertices, vertices);
        if (row->id)
            RECORD_NOW(pass, window, frame, row->id, row->draws, vertices,
                       row->unknown < 0 ? UNMEASURED : row->instances, row->program_switches,
                       row->redundant_binds,
                       sees_batches ? MAX(row->draws - row->draws_after_change, 0) : UNMEASURED);
    }
}

void passes_note_rendered(struct thread *thread, uint32_t texture, int width, int height)
{
    struct pass_list *passes = &thread->passes;
    if (texture && width > 0 && height > 0 && passes->rendered_count < MAX_RENDERED)
        passes->rendered[passes->rendered_count++] =
            (struct rendered){texture, (float)width / (float)height};
}

static void target_size(const struct thread *thread, const struct target *target, int *size)
{
    bool is_window = !target->framebuffer && thread->surface;
    size[0] = is_window ? PEEK(thread->surface->width) : target->width;
    size[1] = is_window ? PEEK(thread->surface->height) : target->height;
}

/* A picture of another shape, such as a shadow map, is not a copy of the scene. */
static bool samples_the_scene(const struct thread *thread, const struct target *target,
                              uint32_t units)
{
    const struct pass_list *passes = &thread->passes;
    const struct texture_bindings *textures = &thread->context->textures;
    int size[2];
    target_size(thread, target, size);
    for (int i = 0; i < passes->rendered_count; i++) {
        const struct rendered *rendered = &passes->rendered[i];
        float ratio = size[0] ? rendered->aspect * (float)size[1] / (float)size[0] : 1;
        if (ratio < 0.95F || ratio > 1.05F || rendered->texture == target->color_texture)
            continue;
        for (uint32_t left = units & textures->occupied; left; left &= left - 1)
            if (textures->units[__builtin_ctz(left)].texture == rendered->texture)
                return true;
    }
    return false;
}

static unsigned traits_of_target(const struct target *target)
{
    return (target->framebuffer ? 0 : PASS_WINDOW) |
           (!target->framebuffer || target->color_format ? PASS_COLOR : 0) |
           (!target->framebuffer || target->depth_format ? PASS_TARGET_HAS_DEPTH : 0);
}

static unsigned traits_of_draw(const struct thread *thread, const struct target *target,
                               uint32_t units)
{
    const uint64_t *state = thread->context->state.values;
    unsigned traits = traits_of_target(target);
    if (!state[STATE_color_mask])
        traits &= ~PASS_COLOR;
    if (state[STATE_depth_test] && traits & PASS_TARGET_HAS_DEPTH)
        traits |= PASS_DEPTH_TEST | (state[STATE_depth_write] ? PASS_DEPTH_WRITE : 0);
    bool replaces = (uint32_t)state[STATE_blend_func] == pack_enums(GL_ONE, GL_ZERO, 0, 0);
    return traits | (state[STATE_blend] && !replaces ? PASS_BLEND : 0) |
           (thread->passes.visit.wrote_depth ? PASS_AFTER_DEPTH : 0) |
           (samples_the_scene(thread, target, units) ? PASS_SAMPLES_TARGET : 0);
}

/* Engines that toggle blending for each material would otherwise have hundreds of passes. */
static enum phase phase_of(const struct visit *visit, unsigned traits)
{
    if (!(traits & PASS_DEPTH_TEST))
        return traits & (PASS_BLEND | PASS_AFTER_DEPTH) || visit->phase == PHASE_OVERLAY
                   ? PHASE_OVERLAY
                   : MAX(visit->furthest, PHASE_BACKGROUND);
    enum phase phase = PHASE_OPAQUE;
    if (traits & PASS_SAMPLES_TARGET)
        phase = PHASE_TRANSMISSIVE;
    else if (!(traits & (PASS_DEPTH_WRITE | PASS_AFTER_DEPTH)))
        phase = PHASE_BACKGROUND;
    else if (traits & PASS_BLEND && (traits & PASS_AFTER_DEPTH))
        phase = PHASE_BLENDED;
    return MAX(visit->furthest, phase);
}

static int64_t define_pass(struct thread *thread, enum phase phase, unsigned traits)
{
    struct context *context = thread->context;
    const struct visit *visit = &thread->passes.visit;
    const struct target *target = phase == PHASE_COMPUTE ? NULL : framebuffer_target(context);
    int64_t id = hash_mix(hash_mix(visit->appearance, visit->ordinal), phase);
    int size[2] = {0};
    if (target)
        target_size(thread, target, size);
    if (!record_is_new(hash_mix(id, (uint64_t)size[0] << 32 | size[1])))
        return id;
    struct buffer format = {0};
    if (target)
        target_append_format(target, &format);
    RECORD_NOW(pass_info, id, traits, visit->ordinal, size[0] ? size[0] : UNMEASURED,
               size[1] ? size[1] : UNMEASURED,
               target && target->framebuffer ? target->samples : UNMEASURED, buffer_text(&format),
               text_of(context->groups.path), text_of(target ? target->label.text : ""));
    buffer_finish(&format);
    return id;
}

static void split_timing(struct thread *thread, bool driver_flushes_here)
{
    const struct timer *timer = &thread->context->timer;
    if (driver_flushes_here && timer->quirks->deferred)
        timer_close(thread, CLOSE_AND_FLUSH);
    else if (timer->level >= TIMING_PASS)
        timer_close(thread, CLOSE_SPLIT);
}

static void visit_target(struct thread *thread, const struct target *target, bool afresh)
{
    struct pass_list *passes = &thread->passes;
    struct visit *visit = &passes->visit;
    uint64_t group = thread->context->groups.hash,
             identity = target ? target->identity : UINT64_MAX;
    bool same_target = visit->active && visit->target == identity;
    if (same_target && visit->group == group && !afresh)
        return;
    /* A clear belongs to the draws that follow it, whatever group they open. */
    if (!same_target || visit->phase != PHASE_NONE) {
        split_timing(thread, !same_target);
        passes_end_visit(thread);
    }
    bool wrote_depth = same_target && !afresh && visit->wrote_depth;
    *visit = (struct visit){true, wrote_depth, identity, group,
                            .appearance = hash_mix(target ? target->appearance : 0, group)};
    for (int i = 0; i < passes->visit_count; i++)
        visit->ordinal += passes->visits[i] == visit->appearance;
    if (passes->visit_count < MAX_PASSES)
        passes->visits[passes->visit_count++] = visit->appearance;
    if (target && !same_target)
        passes_note_rendered(thread, target->color_texture, target->width, target->height);
}

void pass_for_draw(struct thread *thread, uint32_t texture_units, bool compute)
{
    struct visit *visit = &thread->passes.visit;
    const struct target *target = compute ? NULL : framebuffer_target(thread->context);
    take_redundant_binds(thread);
    visit_target(thread, target, false);
    unsigned traits = compute ? PASS_COMPUTE : traits_of_draw(thread, target, texture_units);
    enum phase phase = compute ? PHASE_COMPUTE : phase_of(visit, traits);
    if (phase != visit->phase) {
        if (visit->phase != PHASE_NONE)
            split_timing(thread, false);
        visit->phase = phase;
        visit->furthest = phase == PHASE_OVERLAY ? visit->furthest : phase;
        thread->pass = row_for(&thread->passes, define_pass(thread, phase, traits));
    }
    visit->wrote_depth |= traits & PASS_DEPTH_WRITE;
    thread->work.drew_to_window |= traits & PASS_WINDOW;
    timer_open(thread, compute);
}

static void transfer(struct call *call, bool afresh)
{
    struct thread *thread = call->thread;
    struct visit *visit = &thread->passes.visit;
    if (!context_accepts_calls(call->context))
        return;
    const struct target *target = framebuffer_target(call->context);
    visit_target(thread, target, afresh && visit->phase != PHASE_NONE);
    if (visit->phase == PHASE_NONE && !visit->transfer_id)
        visit->transfer_id =
            define_pass(thread, PHASE_NONE, traits_of_target(target) | PASS_TRANSFER);
    timer_open(thread, false);
    call->context->changed = true;
    governor_filter(call, false);
}

void pass_touch(struct call *call)
{
    transfer(call, false);
}

void pass_clear(struct call *call)
{
    transfer(call, true);
}

void pass_copy(struct call *call)
{
    governor_framebuffer_read(call);
    timer_before_access(call);
    transfer(call, false);
}
