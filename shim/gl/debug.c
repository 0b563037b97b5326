#include "shim/gl/debug.h"

#include "shim/base/hash.h"
#include "shim/frames/frame.h"
#include "shim/shaders/builds.h"
#include "shim/watch/scenes.h"

#define SCENE_PREFIX "scene:"
#define FRAME_MARKER "frame"

enum { LONGEST_TEXT = 255 };

static struct text text_given(const char *text, GLsizei length)
{
    return (struct text){
        text, text ? strnlen(text, length > 0 ? MIN(length, LONGEST_TEXT) : LONGEST_TEXT) : 0};
}

struct label label_from(struct text text)
{
    struct label label = {""};
    if (text.size)
        memcpy(label.text, text.data, MIN(text.size, sizeof label.text - 1));
    return label;
}

static void path_changed(struct context *context, size_t size)
{
    struct debug_groups *groups = &context->groups;
    /* NOLINTNEXTLINE(*ArrayBound): group_push keeps room for the end */
    groups->path[size] = 0;
    groups->hash = size ? hash_text((struct text){groups->path, size}, 0) : 0;
    context->changed = true;
}

void group_push(struct call *call, const char *text, GLsizei length)
{
    struct debug_groups *groups = &call->context->groups;
    struct text name = text_given(text, length);
    if (groups->depth++ >= GROUP_DEPTH)
        return;
    size_t size = groups->ends[groups->depth - 1] = strlen(groups->path);
    if (size && size + 1 < sizeof groups->path)
        groups->path[size++] = '/';
    name.size = MIN(name.size, sizeof groups->path - 1 - size);
    if (name.size)
        memcpy(groups->path + size, name.data, name.size);
    path_changed(call->context, size + name.size);
}

void group_pop(struct call *call)
{
    struct debug_groups *groups = &call->context->groups;
    if (groups->depth && --groups->depth < GROUP_DEPTH)
        path_changed(call->context, groups->ends[groups->depth]);
}

void marker_inserted(struct call *call, const char *text, GLsizei length)
{
    struct text marker = text_given(text, length);
    size_t prefix = strlen(SCENE_PREFIX);
    if (marker.size >= prefix && !memcmp(marker.data, SCENE_PREFIX, prefix))
        scene_enter((struct text){marker.data + prefix, marker.size - prefix});
    else if (text_is(marker, FRAME_MARKER))
        frame_boundary(call, BOUNDARY_MARKER);
}

static enum object_kind kind_named(GLenum identifier)
{
    switch (identifier) {
    case GL_TEXTURE:
        return OBJECT_TEXTURE;
    case GL_BUFFER:
    case GL_BUFFER_OBJECT_EXT:
        return OBJECT_BUFFER;
    case GL_RENDERBUFFER:
        return OBJECT_RENDERBUFFER;
    case GL_FRAMEBUFFER:
        return OBJECT_FRAMEBUFFER;
    case GL_PROGRAM:
    case GL_PROGRAM_OBJECT_EXT:
        return OBJECT_PROGRAM;
    default:
        return OBJECT_KIND_COUNT;
    }
}

void label_set(struct call *call, GLenum identifier, GLuint name, const char *text, GLsizei length)
{
    struct context *context = call->context;
    struct text label = text_given(text, length);
    HOLD(&context->group->lock);
    struct object *object = object_find(context, kind_named(identifier), name);
    if (!object)
        return;
    free(object->label);
    object->label = label.size ? strndup(label.data, label.size) : nullptr;
    if (object->kind == OBJECT_PROGRAM)
        program_record_label(object);
    else
        framebuffers_invalidate(context);
}

struct label label_of(const struct context *context, enum object_kind kind, GLuint name)
{
    if (!context || !name)
        return (struct label){""};
    HOLD(&context->group->lock);
    const struct object *object = object_find(context, kind, name);
    return label_from(text_of(object ? object->label : nullptr));
}
