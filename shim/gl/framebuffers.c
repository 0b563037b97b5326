#include "shim/gl/framebuffers.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/gl/formats.h"

/* The first colour attachment stands for all of them. */
struct attachments {
    struct attachment color, depth;
};

void framebuffers_invalidate(struct context *context)
{
    context->framebuffers.described = false;
    context->changed = true;
}

HOT void framebuffer_bind(struct call *call, GLenum target, GLuint name)
{
    struct framebuffer_bindings *bindings = &call->context->framebuffers;
    if (target != GL_DRAW_FRAMEBUFFER)
        bindings->read = name;
    if (target != GL_READ_FRAMEBUFFER && bindings->draw != name) {
        bindings->draw = name;
        framebuffers_invalidate(call->context);
    }
}

void framebuffer_attach(struct call *call, GLenum target, GLuint name,
                        const struct attachment *attachment)
{
    struct context *context = call->context;
    if (target)
        name =
            target == GL_READ_FRAMEBUFFER ? context->framebuffers.read : context->framebuffers.draw;
    HOLD(&context->group->lock);
    struct object *framebuffer = object_find_or_add(context, OBJECT_FRAMEBUFFER, name);
    if (framebuffer && !framebuffer->details) {
        framebuffer->details = calloc(1, sizeof(struct attachments));
        framebuffer->release = free;
    }
    struct attachments *attachments = framebuffer ? framebuffer->details : nullptr;
    if (!attachments)
        return;
    if (attachment->point == GL_COLOR_ATTACHMENT0)
        attachments->color = *attachment;
    else if (attachment->point == GL_DEPTH_ATTACHMENT ||
             attachment->point == GL_DEPTH_STENCIL_ATTACHMENT)
        attachments->depth = *attachment;
    framebuffers_invalidate(context);
}

void framebuffers_deleted(struct call *call, GLsizei count, const GLuint *names)
{
    objects_deleted(call, OBJECT_FRAMEBUFFER, count, names);
    for (GLsizei i = 0; names && i < count; i++) {
        if (call->context->framebuffers.draw == names[i])
            framebuffer_bind(call, GL_DRAW_FRAMEBUFFER, 0);
        if (call->context->framebuffers.read == names[i])
            framebuffer_bind(call, GL_READ_FRAMEBUFFER, 0);
    }
}

/* Returns its format. */
static GLenum add_attachment(const struct context *context, const struct attachment *attachment,
                             GLenum unknown_format, struct target *target)
{
    const struct object *image = object_find(context, attachment->kind, attachment->name);
    if (!attachment->name)
        return 0;
    target->identity = hash_mix(hash_mix(target->identity, attachment->name), attachment->level);
    if (!image || !image->format)
        return unknown_format; /* made by a call that is not hooked, such as an EGL image */
    target->width = MAX(image->width >> (attachment->level & 31), 1);
    target->height = MAX(image->height >> (attachment->level & 31), 1);
    target->samples = image->samples;
    if (image->label)
        target->label = label_from(text_of(image->label));
    return image->format;
}

static void describe_object(const struct context *context, struct target *target)
{
    HOLD(&context->group->lock);
    const struct object *framebuffer =
        object_find(context, OBJECT_FRAMEBUFFER, target->framebuffer);
    const struct attachments *attachments = framebuffer ? framebuffer->details : nullptr;
    if (!attachments)
        return;
    target->depth_format = add_attachment(context, &attachments->depth, GL_DEPTH_COMPONENT, target);
    target->color_format = add_attachment(context, &attachments->color, GL_RGBA, target);
    if (attachments->color.kind == OBJECT_TEXTURE)
        target->color_texture = attachments->color.name;
    target->depth_is_texture = attachments->depth.name && attachments->depth.kind == OBJECT_TEXTURE;
    if (framebuffer->label)
        target->label = label_from(text_of(framebuffer->label));
}

HOT static void describe_target(struct context *context)
{
    struct framebuffer_bindings *bindings = &context->framebuffers;
    struct target *target = &bindings->target;
    bindings->described = true;
    *target = (struct target){bindings->draw, .identity = bindings->draw};
    if (bindings->draw)
        describe_object(context, target);
    target->appearance = hash_text(
        text_of(target->label.text),
        pack_enums(target->color_format, target->depth_format, target->samples, !bindings->draw));
}

const struct target *framebuffer_target(struct context *context)
{
    if (UNLIKELY(!context->framebuffers.described))
        describe_target(context);
    return &context->framebuffers.target;
}

void target_append_format(const struct target *target, struct buffer *text)
{
    if (!target->framebuffer)
        buffer_printf(text, "window");
    if (target->color_format)
        gl_enum_append(text, target->color_format);
    if (target->color_format && target->depth_format)
        buffer_printf(text, "+");
    if (target->depth_format)
        gl_enum_append(text, target->depth_format);
}
