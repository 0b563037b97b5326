#include "shim/gpu/flat.h"

#include "shim/frames/context.h"
#include "shim/frames/thread.h"
#include "shim/frames/window.h"

static bool has_8_bit_channels(GLenum format)
{
    enum { BGRA8 = 0x93A1 };
    static const GLenum formats[] = {GL_RGBA8,      GL_RGB8, GL_RGBA, GL_RGB,          GL_BGRA,
                                     BGRA8,         3,       4,       GL_SRGB8_ALPHA8, GL_SRGB8,
                                     GL_SRGB_ALPHA, GL_SRGB};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (formats[i] == format)
            return true;
    return false;
}

COLD static enum window_depth ask_for_depth(const struct gl_api *gl)
{
    GLint found = 0, bound = 0;
    if (gl->version < 30) {
        gl->GetIntegerv(GL_DEPTH_BITS, &found);
    } else {
        /* With an object bound after all, the question would be an error. */
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
        if (bound)
            return DEPTH_UNKNOWN;
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &found);
    }
    return found ? DEPTH_PRESENT : DEPTH_ABSENT;
}

static bool is_flat(const struct thread *thread, const struct target *target)
{
    struct window *window = thread->surface;
    if (target->framebuffer)
        return !target->depth_format && target->samples <= 1 &&
               has_8_bit_channels(target->color_format);
    if (!window || target->identity)
        return false; /* a dispatch has no target */
    if (!PEEK(window->depth))
        POKE(window->depth, ask_for_depth(&thread->context->gl));
    return PEEK(window->depth) != DEPTH_PRESENT;
}

void stay_begin(struct thread *thread, const struct target *target)
{
    struct timer *timer = &thread->context->timer;
    timer->stay = (struct target_stay){.is_flat = timer->quirks->deferred && !timer->missing &&
                                                  is_flat(thread, target),
                                       .first_segment = timer->end};
}

void stay_merge_passes(struct thread *thread)
{
    struct timer *timer = &thread->context->timer;
    if (timer->stay.merges_passes)
        return;
    timer->stay.merges_passes = true;
    for (uint32_t at = timer->end; at != timer->stay.first_segment && at != timer->first; at--)
        timer_segment(timer, at - 1)->pass = UNMEASURED;
}
