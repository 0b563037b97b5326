#include "shim/overdraw/layers.h"

#include "shim/gl/phases.h"

enum { SCREEN_VERTICES = 6 };

static unsigned color_traits(const struct candidate *candidate)
{
    struct blending blending;
    blending_get(candidate->studio, &blending);
    const GLboolean *mask = blending.mask;
    bool replaces = blending.factors[0] == GL_ONE && blending.factors[1] == GL_ZERO &&
                    blending.equations[0] == GL_FUNC_ADD && !candidate->lists.sets_blending;
    bool blends = list_setting_or(candidate->lists.blend, blending.enabled) && !replaces;
    bool has_color = candidate->destination.color && mask[0] | mask[1] | mask[2] | mask[3];
    return (has_color ? PASS_COLOR : 0) | (blends ? PASS_BLEND : 0);
}

static unsigned depth_traits(const struct candidate *candidate)
{
    const struct studio *studio = candidate->studio;
    if (!(candidate->destination.buffers & GL_DEPTH_BUFFER_BIT) ||
        !list_setting_or(candidate->lists.depth_test, studio->gl.IsEnabled(GL_DEPTH_TEST)))
        return 0;
    if (studio_integer(studio, GL_DEPTH_WRITEMASK))
        return PASS_DEPTH_TEST | PASS_DEPTH_WRITE;
    return studio_integer(studio, GL_DEPTH_FUNC) == GL_ALWAYS ? 0 : PASS_DEPTH_TEST;
}

void candidate_examine(struct candidate *candidate)
{
    const struct studio *studio = candidate->studio;
    unsigned seen =
        traits_of_draw(candidate->call->thread, programs_texture_units(studio->context));
    candidate->traits = (seen & (PASS_WINDOW | PASS_SHADOW_SHAPED | PASS_SAMPLES_TARGET)) |
                        color_traits(candidate) | depth_traits(candidate);
    if (!studio->gl.MatrixMode || programs_hash(studio->context))
        return;
    GLfloat projection[16], modelview[16];
    studio->gl.GetFloatv(GL_PROJECTION_MATRIX, projection);
    studio->gl.GetFloatv(GL_MODELVIEW_MATRIX, modelview);
    for (int i = 3; i < 12; i += 4)
        candidate->has_perspective |= projection[i] != 0 || modelview[i] != 0;
    candidate->is_flat = !candidate->has_perspective;
}

static bool holds_a_scene(const struct tally *tally)
{
    return tally && tally->traits & PASS_DEPTH_TEST;
}

/* Some engines leave the depth test on for their full-screen quads. */
bool is_post_processing(const struct candidate *candidate)
{
    int64_t vertices = candidate->draw->vertices;
    return candidate->traits & PASS_SAMPLES_TARGET && candidate->traits & PASS_COLOR &&
           (!(candidate->traits & PASS_DEPTH_TEST) ||
            (vertices >= 0 && vertices <= SCREEN_VERTICES &&
             !holds_a_scene(sample_find_tally(candidate->sample, candidate->destination.color))));
}

static bool scene_is_off_screen(const struct sample *sample)
{
    for (int i = 0; i < sample->tally_count; i++)
        if (holds_a_scene(sample->tallies[i]) &&
            !(sample->tallies[i]->traits & (PASS_WINDOW | PASS_SHADOW_SHAPED)))
            return true;
    return false;
}

/* Quake and its heirs leave the depth test on for their HUD, so that alone does not decide. */
static bool is_ui(const struct candidate *candidate)
{
    const struct sample *sample = candidate->sample;
    const struct tally *tally = sample_find_tally(sample, candidate->destination.color);
    bool is_over_picture = map_get(&sample->composites, candidate->destination.color);
    unsigned traits = candidate->traits;
    if (candidate->is_flat && tally && tally->has_perspective)
        return true;
    if (!(traits & PASS_DEPTH_TEST))
        return is_over_picture || (traits & PASS_BLEND && holds_a_scene(tally));
    return is_over_picture && traits & PASS_WINDOW && traits & PASS_BLEND &&
           !(traits & PASS_DEPTH_WRITE) && scene_is_off_screen(sample);
}

enum overdraw_layer layer_of(const struct candidate *candidate)
{
    if (is_ui(candidate))
        return LAYER_UI;
    return candidate->traits & PASS_BLEND ? LAYER_TRANSPARENT : LAYER_OPAQUE;
}
