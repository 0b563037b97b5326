#include "shim/overdraw/destination.h"

#include "shim/base/hash.h"
#include "shim/frames/window.h"
#include "shim/overdraw/studio.h"

enum { MOST_PIXELS = 36 << 20 }; /* 8K */

struct attached {
    uint64_t identity; /* 0 if there is none */
    bool has_layers, is_float;
    GLint depth_bits, stencil_bits;
};

GLint attachment_value(const struct studio *studio, GLenum target, GLenum attachment, GLenum name)
{
    GLint value = 0;
    studio->gl.GetFramebufferAttachmentParameteriv(target, attachment, name, &value);
    return value;
}

#define ASK(name) \
    attachment_value(studio, GL_DRAW_FRAMEBUFFER, point, GL_FRAMEBUFFER_ATTACHMENT_##name)

static struct attached image_at(const struct studio *studio, GLenum point)
{
    struct attached image = {};
    GLint type = ASK(OBJECT_TYPE);
    if (type == GL_NONE)
        return image;
    image.identity = hash_mix(studio->context->group->number, type);
    if (type != GL_FRAMEBUFFER_DEFAULT)
        image.identity = hash_mix(image.identity, ASK(OBJECT_NAME));
    if (type == GL_TEXTURE) {
        image.identity = hash_mix(image.identity, pack_enums(ASK(TEXTURE_LEVEL), ASK(TEXTURE_LAYER),
                                                             ASK(TEXTURE_CUBE_MAP_FACE), 0));
        image.has_layers = (studio->gl.has_layered_targets && ASK(LAYERED)) ||
                           (studio->gl.has_multiview && ASK(TEXTURE_NUM_VIEWS_OVR));
    }
    image.depth_bits = ASK(DEPTH_SIZE);
    image.stencil_bits = ASK(STENCIL_SIZE);
    image.is_float = image.depth_bits == 32 && ASK(COMPONENT_TYPE) == GL_FLOAT;
    return image;
}

/* A blit takes only the very same format. 0 if there is none like it. */
static GLenum format_like(int depth_bits, int stencil_bits, bool is_float)
{
    if (stencil_bits && stencil_bits != 8)
        return 0;
    if (is_float)
        return stencil_bits ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    if (stencil_bits)
        return depth_bits == 24 ? GL_DEPTH24_STENCIL8 : depth_bits ? 0 : GL_STENCIL_INDEX8;
    return depth_bits == 16   ? GL_DEPTH_COMPONENT16
           : depth_bits == 24 ? GL_DEPTH_COMPONENT24
           : depth_bits == 32 ? GL_DEPTH_COMPONENT32
                              : 0;
}

static void describe_depth(const struct studio *studio, bool is_window, struct destination *out)
{
    struct attached depth = image_at(studio, is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT);
    struct attached stencil = image_at(studio, is_window ? GL_STENCIL : GL_STENCIL_ATTACHMENT);
    out->buffers = (depth.depth_bits ? GL_DEPTH_BUFFER_BIT : 0) |
                   (stencil.stencil_bits ? GL_STENCIL_BUFFER_BIT : 0);
    if (!out->buffers)
        return;
    out->depth = depth.identity ? depth.identity : stencil.identity;
    out->depth_format = format_like(MAX(depth.depth_bits, stencil.depth_bits),
                                    MAX(depth.stencil_bits, stencil.stencil_bits),
                                    depth.is_float || stencil.is_float);
    out->can_be_copied &= out->depth_format && !depth.has_layers && !stencil.has_layers &&
                          (!stencil.identity || stencil.identity == out->depth);
}

static void describe_color(const struct studio *studio, bool is_window, struct destination *out)
{
    GLenum buffer = studio_integer(studio, GL_DRAW_BUFFER0);
    if (buffer == GL_NONE)
        return;
    struct attached color = is_window ? (struct attached){.identity = 1} : image_at(studio, buffer);
    out->can_be_copied &= !color.has_layers;
    if (color.identity)
        out->color = hash_mix(color.identity, pack_enums(out->width, out->height, 0, 0));
}

APART bool destination_describe(const struct studio *studio, const struct thread *thread,
                                struct destination *out)
{
    if (studio->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;
    const struct target *target = framebuffer_target(studio->context);
    GLuint bound = studio_integer(studio, GL_DRAW_FRAMEBUFFER_BINDING);
    const struct window *window = bound ? nullptr : thread->surface;
    *out = (struct destination){.width = window ? PEEK(window->width) : target->width,
                                .height = window ? PEEK(window->height) : target->height,
                                .samples = studio_integer(studio, GL_SAMPLES)};
    out->can_be_copied =
        bound == target->framebuffer && out->width > 0 && out->height > 0 &&
        MAX(out->width, out->height) <= MIN(studio->most_side, OVERDRAW_MOST_SIDE) &&
        out->width * out->height <= MOST_PIXELS;
    describe_color(studio, !bound, out);
    describe_depth(studio, !bound, out);
    return true;
}
