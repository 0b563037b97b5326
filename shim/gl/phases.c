#include "shim/gl/phases.h"

#include "shim/frames/context.h"
#include "shim/frames/thread.h"
#include "shim/frames/window.h"

static bool is_shadow_shaped(const struct thread *thread, const struct target *target)
{
    const struct window *window = thread->surface;
    bool window_is_square = PEEK(thread->window_id) && PEEK(window->width) == PEEK(window->height);
    return target->depth_is_texture && target->width == target->height && !window_is_square;
}

unsigned traits_of_target(const struct thread *thread)
{
    const struct target *target = &thread->passes.visit.target;
    if (!target->framebuffer)
        return PASS_WINDOW | PASS_COLOR | PASS_TARGET_HAS_DEPTH;
    return (target->color_format ? PASS_COLOR : 0) |
           (target->depth_format ? PASS_TARGET_HAS_DEPTH : 0) |
           (is_shadow_shaped(thread, target) ? PASS_SHADOW_SHAPED : 0);
}

/* For a solid object, a picture of another shape is a shadow map and not a copy of the scene. */
static bool samples_a_picture(const struct thread *thread, uint32_t units, bool of_any_shape)
{
    const struct pass_list *passes = &thread->passes;
    const struct target *target = &passes->visit.target;
    const struct texture_bindings *textures = &thread->context->textures;
    for (int i = 0; i < passes->rendered_count; i++) {
        const struct rendered *rendered = &passes->rendered[i];
        float ratio = target->width && !of_any_shape
                          ? rendered->aspect * (float)target->height / (float)target->width
                          : 1;
        if (ratio < 0.95F || ratio > 1.05F || rendered->texture == target->color_texture)
            continue;
        for (uint32_t left = units & textures->occupied; left; left &= left - 1)
            if (textures->units[__builtin_ctz(left)].texture == rendered->texture)
                return true;
    }
    return false;
}

unsigned traits_of_draw(const struct thread *thread, uint32_t texture_units)
{
    const uint64_t *state = thread->context->state.values;
    const struct visit *visit = &thread->passes.visit;
    unsigned traits = traits_of_target(thread);
    if (!state[STATE_color_mask])
        traits &= ~PASS_COLOR;
    bool writes_depth = state[STATE_depth_write];
    if (state[STATE_depth_test] && traits & PASS_TARGET_HAS_DEPTH &&
        (writes_depth || state[STATE_depth_func] != GL_ALWAYS))
        traits |= PASS_DEPTH_TEST | (writes_depth ? PASS_DEPTH_WRITE : 0);
    bool replaces = (uint32_t)state[STATE_blend_func] == pack_enums(GL_ONE, GL_ZERO, 0, 0);
    bool samples = samples_a_picture(thread, texture_units, !(traits & PASS_DEPTH_TEST));
    return traits | (state[STATE_blend] && !replaces ? PASS_BLEND : 0) |
           (visit->wrote_depth ? PASS_AFTER_DEPTH : 0) |
           (visit->phase != PHASE_NONE ? PASS_AFTER_DRAWS : 0) |
           (samples ? PASS_SAMPLES_TARGET : 0);
}

static enum phase phase_without_depth_test(const struct visit *visit, unsigned traits)
{
    if (traits & PASS_SAMPLES_TARGET)
        return PHASE_PICTURE;
    return traits & (PASS_BLEND | PASS_AFTER_DEPTH) || visit->phase >= PHASE_OVERLAY
               ? PHASE_OVERLAY
               : MAX(visit->furthest, PHASE_BACKGROUND);
}

/* Never back: engines that toggle blending for each material would have hundreds of passes. */
enum phase phase_of(const struct visit *visit, unsigned traits)
{
    if (traits & PASS_COMPUTE)
        return PHASE_COMPUTE;
    if (!(traits & PASS_DEPTH_TEST))
        return phase_without_depth_test(visit, traits);
    enum phase phase = PHASE_OPAQUE;
    if (traits & PASS_SAMPLES_TARGET)
        phase = PHASE_TRANSMISSIVE;
    else if (!(traits & (PASS_DEPTH_WRITE | PASS_AFTER_DEPTH)))
        phase = PHASE_BACKGROUND;
    else if (traits & PASS_BLEND && traits & PASS_AFTER_DEPTH)
        phase = PHASE_BLENDED;
    return MAX(visit->furthest, phase);
}
