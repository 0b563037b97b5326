/* Keeps the canvases' depth and stencil in step with the app's clears and copies. */
#include "shim/overdraw/lists.h"
#include "shim/overdraw/studio.h"

static bool repeat_clear(struct call *call)
{
    struct studio *studio = call->context->overdraw.studio;
    struct repeat *repeat = &studio->repeat;
    if (call->repeating) {
        studio_color_mask(studio, repeat->app_blending.mask);
        studio_leave(studio, &repeat->stay);
        return false;
    }
    repeat->stay = studio_enter(studio, call->thread);
    studio->gl.GetBooleanv(GL_COLOR_WRITEMASK, repeat->app_blending.mask);
    studio_color_mask(studio, (GLboolean[4]){});
    studio_draw_to(studio, repeat->canvas);
    return true;
}

/* The studio, if a canvas may be affected. `destination` stays zeroed where it is not known. */
static struct studio *look_at(struct call *call, bool named, struct destination *destination)
{
    struct studio *studio = call->context->overdraw.studio;
    if (LIKELY(!studio) || !studio->canvas_count)
        return nullptr;
    if (named || !context_accepts_calls(call->context) || lists_are_unruly())
        return studio;
    return destination_describe(studio, call->thread, destination) ? studio : nullptr;
}

void overdraw_cleared(struct call *call, GLbitfield buffers, bool named)
{
    struct destination destination = {};
    struct studio *studio = look_at(call, named, &destination);
    if (!studio || (destination.color && !(destination.buffers & buffers)))
        return;
    struct canvas *canvas = destination.depth ? canvas_in_step_with(studio, &destination) : nullptr;
    canvases_mark_stale(studio, destination.depth, buffers, true);
    /* A copy would also replace what was not cleared, which is inexact under MSAA. */
    if (canvas && !call->skip) {
        canvas->stale = 0;
        studio->repeat.canvas = canvas;
        call->again = repeat_clear;
    }
}

void overdraw_copied(struct call *call, GLbitfield buffers, bool named)
{
    struct destination destination = {};
    struct studio *studio = look_at(call, named, &destination);
    struct sample *sample = call->thread->overdraw.sample;
    if (studio && (destination.depth || !destination.color))
        canvases_mark_stale(studio, destination.depth, buffers, false);
    if (!studio || !sample || !destination.color)
        return;
    /* Depth is copied in order to go on with the scene. */
    if (buffers & GL_DEPTH_BUFFER_BIT)
        map_remove(&sample->composites, destination.color);
    else if (buffers & GL_COLOR_BUFFER_BIT)
        map_put(&sample->composites, destination.color, sample);
}
