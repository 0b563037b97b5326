#include "shim/gl/buffers.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"

static int target_index(GLenum target)
{
    static const GLenum targets[BUFFER_TARGETS - 1] = {
        GL_ARRAY_BUFFER,         GL_UNIFORM_BUFFER,           GL_QUERY_BUFFER,
        GL_PIXEL_UNPACK_BUFFER,  GL_PIXEL_PACK_BUFFER,        GL_COPY_READ_BUFFER,
        GL_COPY_WRITE_BUFFER,    GL_SHADER_STORAGE_BUFFER,    GL_DRAW_INDIRECT_BUFFER,
        GL_TEXTURE_BUFFER,       GL_DISPATCH_INDIRECT_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER,
        GL_ATOMIC_COUNTER_BUFFER};
    int index = 0;
    while (index < BUFFER_TARGETS - 1 && targets[index] != target)
        index++;
    return index;
}

GLuint buffer_bound_to(const struct context *context, GLenum target)
{
    const struct buffer_bindings *buffers = &context->buffers;
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        return (uintptr_t)map_get(&buffers->elements, buffers->vertex_array + UINT64_C(1));
    return buffers->bound[target_index(target)];
}

HOT void buffer_bind(struct call *call, GLenum target, GLuint name)
{
    struct buffer_bindings *buffers = &call->context->buffers;
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        map_put(&buffers->elements, buffers->vertex_array + UINT64_C(1), (void *)(uintptr_t)name);
    else
        buffers->bound[target_index(target)] = name;
}

void buffers_deleted(struct call *call, GLsizei count, const GLuint *names)
{
    GLuint *bound = call->context->buffers.bound;
    objects_deleted(call, OBJECT_BUFFER, count, names);
    for (GLsizei i = 0; names && i < count; i++)
        for (int target = 0; target < BUFFER_TARGETS; target++)
            bound[target] = bound[target] == names[i] ? 0 : bound[target];
}

HOT void vertex_array_bind(struct call *call, GLuint name)
{
    call->context->buffers.vertex_array = name;
}

void vertex_arrays_deleted(struct call *call, GLsizei count, const GLuint *names)
{
    struct buffer_bindings *buffers = &call->context->buffers;
    for (GLsizei i = 0; names && i < count; i++) {
        if (names[i])
            map_remove(&buffers->elements, names[i] + UINT64_C(1));
        if (buffers->vertex_array == names[i])
            buffers->vertex_array = 0;
    }
}

static GLuint buffer_named(const struct context *context, GLenum target, GLuint name)
{
    return name ? name : buffer_bound_to(context, target);
}

static void note_subject(struct call *call, GLenum target, GLuint name, int64_t bytes)
{
    if (LIKELY(!call->timed))
        return;
    call->subject.kind = OBJECT_BUFFER;
    call->subject.bytes = bytes;
    call->subject.object = buffer_named(call->context, target, name);
}

HOT void buffer_filled(struct call *call, GLenum target, GLuint name, int64_t bytes)
{
    note_subject(call, target, name, bytes);
    call->thread->work.counts.buffer_bytes += MAX(bytes, 0);
}

APART static void resize(const struct context *context, GLuint name, int64_t bytes,
                         struct buffer_size *recent)
{
    HOLD(&context->group->lock);
    struct object *buffer = object_find_or_add(context, OBJECT_BUFFER, name);
    if (!buffer || bytes < 0)
        return;
    if (bytes != buffer->bytes)
        objects_revise(context, OBJECT_BUFFER);
    object_resize(buffer, bytes);
    *recent = (struct buffer_size){name, PEEK(context->group->revisions[OBJECT_BUFFER]), bytes};
}

HOT void buffer_allocated(struct call *call, GLenum target, GLuint name, int64_t bytes, bool filled)
{
    struct context *context = call->context;
    (filled ? buffer_filled : note_subject)(call, target, name, bytes);
    name = buffer_named(context, target, name);
    struct buffer_size *recent = &context->buffers.recent[name % RECENT_BUFFERS];
    if (recent->name != name || recent->bytes != bytes ||
        recent->revision != PEEK(context->group->revisions[OBJECT_BUFFER]))
        resize(context, name, bytes, recent);
}

static int64_t size_of(const struct context *context, GLuint name)
{
    HOLD(&context->group->lock);
    const struct object *buffer = object_find(context, OBJECT_BUFFER, name);
    return buffer ? buffer->bytes : UNMEASURED;
}

void buffer_mapped(struct call *call, GLenum target, GLuint name, int64_t bytes, bool for_writing)
{
    if (bytes == UNMEASURED)
        bytes = size_of(call->context, buffer_named(call->context, target, name));
    if (for_writing) {
        buffer_filled(call, target, name, bytes);
    } else {
        note_subject(call, target, name, bytes);
        call->class = CLASS_SYNC;
        call->thread->work.counts.sync_calls++;
    }
}
