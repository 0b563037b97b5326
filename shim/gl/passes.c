#include "shim/gl/passes.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/window.h"
#include "shim/gl/phases.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

void passes_restart(struct thread *thread)
{
    struct pass_list *passes = &thread->passes;
    passes->visit.active = false;
    passes->row_count = passes->rendered_count = 0;
    passes->rendered_names = 0;
    thread->pass = &passes->rows[MAX_PASSES];
    *thread->pass = (struct pass_row){};
    if (thread->context)
        thread->context->changed = true;
}

COLD static void record_definition(const struct visit *visit, int64_t id, unsigned traits,
                                   int ordinal)
{
    const struct target *target = &visit->target;
    if (!record_is_new(hash_mix(id, (uint64_t)target->width << 32 | (uint32_t)target->height)))
        return;
    struct buffer format = {};
    if (!(traits & PASS_COMPUTE))
        target_append_format(target, &format);
    RECORD_NOW(pass_info, id, traits, ordinal, target->width ? target->width : UNMEASURED,
               target->height ? target->height : UNMEASURED,
               target->framebuffer ? target->samples : UNMEASURED, buffer_text(&format),
               text_of(visit->group_path), text_of(target->label.text));
    buffer_finish(&format);
}

/* The visit's pass for this phase, which is added if it is new. */
HOT static struct pass_row *row_for(struct pass_list *passes, enum phase phase, unsigned traits)
{
    struct visit *visit = &passes->visit;
    if (visit->rows[phase])
        return visit->rows[phase];
    if (passes->row_count == MAX_PASSES)
        return visit->rows[phase] = &passes->rows[MAX_PASSES];
    uint64_t likeness =
        hash_mix(hash_mix(visit->target.appearance, visit->group), phase | (traits & PASS_COPY));
    int ordinal = 0;
    for (int i = 0; i < passes->row_count; i++)
        ordinal += passes->rows[i].likeness == likeness;
    struct pass_row *row = visit->rows[phase] = &passes->rows[passes->row_count++];
    int64_t id = hash_mix(likeness, ordinal);
    /* Most frames have the passes of the one before, and its rows are still here. */
    bool is_defined =
        row->id == id && row->width == visit->target.width && row->height == visit->target.height;
    if (!is_defined)
        record_definition(visit, id, traits, ordinal);
    *row = (struct pass_row){.id = id,
                             .likeness = likeness,
                             .target = visit->target.identity,
                             .width = visit->target.width,
                             .height = visit->target.height};
    return row;
}

int64_t passes_current_id(struct thread *thread)
{
    const struct visit *visit = &thread->passes.visit;
    if (visit->active && visit->phase == PHASE_NONE)
        return row_for(&thread->passes, PHASE_NONE, visit->transfer_traits)->id;
    return thread->pass->id;
}

void passes_end_visit(struct thread *thread)
{
    passes_current_id(thread); /* a visit with no draw is a pass too */
    thread->passes.visit.active = false;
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
    if (passes->row_count == MAX_PASSES && PEEK(thread->window_id))
        record_limit("128 passes or more in a frame; the later ones are not told apart");
    for (int i = 0; i <= passes->row_count; i++) {
        const struct pass_row *row = &passes->rows[i < passes->row_count ? i : MAX_PASSES];
        int64_t vertices = row->unknown < 0 ? UNMEASURED : row->vertices;
        counts->vertices = sum_if_measured(counts->vertices, vertices);
        counts->program_switches += row->program_switches;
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
    if (!texture || width <= 0 || height <= 0 || passes->rendered_count == MAX_RENDERED)
        return;
    passes->rendered[passes->rendered_count++] =
        (struct rendered){texture, (float)width / (float)height};
    passes->rendered_names |= UINT64_C(1) << texture % 64;
}

static void split_timing(struct thread *thread, bool driver_flushes_here)
{
    const struct timer *timer = &thread->context->timer;
    if (driver_flushes_here && timer->quirks->deferred)
        timer_close(thread, CLOSE_AND_FLUSH);
    else if (timer->level >= TIMING_PASS)
        timer_close(thread, CLOSE_SPLIT);
}

HOT static void visit_target(struct thread *thread, const struct target *target, bool afresh)
{
    struct visit *visit = &thread->passes.visit;
    const struct debug_groups *groups = &thread->context->groups;
    bool same_target = visit->active && visit->target.identity == target->identity;
    if (same_target && visit->group == groups->hash && !afresh)
        return;
    /* A clear belongs to the draws that follow it, whatever group they open. */
    if (!same_target || visit->phase != PHASE_NONE) {
        split_timing(thread, !same_target);
        passes_end_visit(thread);
    }
    visit->wrote_depth &= same_target && !afresh;
    visit->active = true;
    visit->target = *target;
    visit->group = groups->hash;
    visit->phase = visit->furthest = PHASE_NONE;
    visit->transfer_traits = 0;
    memset(visit->rows, 0, sizeof visit->rows);
    memcpy(visit->group_path, groups->path, strlen(groups->path) + 1);
    if (!target->identity && thread->surface) {
        visit->target.width = PEEK(thread->surface->width);
        visit->target.height = PEEK(thread->surface->height);
    }
    if (same_target)
        return;
    passes_note_rendered(thread, target->color_texture, target->width, target->height);
    stay_begin(thread, target);
}

bool pass_for_draw(struct thread *thread, uint32_t texture_units, bool compute)
{
    static const struct target no_target = {.identity = UINT64_MAX};
    struct visit *visit = &thread->passes.visit;
    take_redundant_binds(thread);
    visit_target(thread, compute ? &no_target : framebuffer_target(thread->context), false);
    unsigned traits = compute ? PASS_COMPUTE : traits_of_draw(thread, texture_units);
    enum phase phase = phase_of(visit, traits);
    bool is_settled = phase == visit->phase && !(traits & PASS_SAMPLES_TARGET) &&
                      (visit->wrote_depth || !(traits & PASS_DEPTH_WRITE));
    if (phase != visit->phase) {
        if (visit->phase != PHASE_NONE)
            split_timing(thread, false);
        visit->phase = phase;
        visit->furthest = phase >= PHASE_OVERLAY ? visit->furthest : phase;
        thread->pass = row_for(&thread->passes, phase, traits);
    }
    visit->wrote_depth |= traits & PASS_DEPTH_WRITE;
    thread->work.drew_to_window |= traits & PASS_WINDOW;
    timer_open(thread, compute);
    return is_settled;
}

static void transfer(struct call *call, bool afresh, unsigned traits)
{
    struct thread *thread = call->thread;
    struct visit *visit = &thread->passes.visit;
    if (!context_accepts_calls(call->context))
        return;
    visit_target(thread, framebuffer_target(call->context), afresh && visit->phase != PHASE_NONE);
    if (!visit->transfer_traits)
        visit->transfer_traits = traits_of_target(thread) | PASS_TRANSFER | traits;
    timer_open(thread, false);
    call->context->changed = true;
    governor_filter(call, false);
}

void pass_touch(struct call *call)
{
    transfer(call, false, 0);
}

void pass_clear(struct call *call)
{
    transfer(call, true, 0);
}

void pass_copy(struct call *call)
{
    governor_framebuffer_read(call);
    timer_before_read(call);
    transfer(call, false, PASS_COPY);
}
