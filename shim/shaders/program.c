#include "shim/shaders/program.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/shaders/builds.h"

static void shader_release(void *details)
{
    struct shader *shader = details;
    if (--shader->references)
        return;
    build_discard(&shader->build);
    free(shader);
}

struct shader *shader_find(const struct context *context, GLuint name)
{
    const struct object *object = object_find(context, OBJECT_SHADER, name);
    return object ? object->details : nullptr;
}

struct program *program_of(const struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = kind == OBJECT_ASSEMBLY ? object_find_or_add(context, kind, name)
                                                    : object_find(context, kind, name);
    if (object && !object->details) {
        struct program *program = calloc(1, sizeof *program);
        if (program)
            program->name = name;
        object->details = program_retain(program);
        object->release = program_release;
    }
    return object ? object->details : nullptr;
}

struct program *program_retain(struct program *program)
{
    if (program)
        program->references++;
    return program;
}

void program_release(void *details)
{
    struct program *program = details;
    if (!program || --program->references)
        return;
    build_discard(&program->build);
    while (program->attached_count--)
        shader_release(program->attached[program->attached_count]);
    buffer_finish(&program->link_settings);
    free(program);
}

void shader_created(struct call *call, GLuint name, GLenum stage)
{
    objects_created(call, OBJECT_SHADER, 1, &name);
    HOLD(&call->context->group->lock);
    struct object *object = object_find(call->context, OBJECT_SHADER, name);
    struct shader *shader = object ? malloc(sizeof *shader) : nullptr;
    if (!shader)
        return;
    *shader = (struct shader){.references = 1, .name = name, .stage = stage};
    object->details = shader;
    object->release = shader_release;
}

void shader_sourced(struct call *call, GLuint name, GLsizei count, const GLchar *const *strings,
                    const GLint *lengths)
{
    HOLD(&call->context->group->lock);
    struct shader *shader = shader_find(call->context, name);
    if (shader)
        shader->source = source_from_strings(shader->stage, count, strings, lengths);
}

/* Shaders and programs share one set of names. */
void shader_object_deleted(struct call *call, GLuint name)
{
    objects_deleted(call, OBJECT_SHADER, 1, &name);
    objects_deleted(call, OBJECT_PROGRAM, 1, &name);
}

static int position_of(const struct program *program, GLuint name)
{
    int at = 0;
    while (at < program->attached_count && program->attached[at]->name != name)
        at++;
    return at;
}

void program_attach(struct call *call, GLuint program_name, GLuint shader_name)
{
    HOLD(&call->context->group->lock);
    struct program *program = program_of(call->context, OBJECT_PROGRAM, program_name);
    struct shader *shader = shader_find(call->context, shader_name);
    if (!program || !shader || program->attached_count == MAX_ATTACHED ||
        position_of(program, shader_name) < program->attached_count)
        return;
    shader->references++;
    program->attached[program->attached_count++] = shader;
}

void program_detach(struct call *call, GLuint program_name, GLuint shader_name)
{
    HOLD(&call->context->group->lock);
    struct program *program = program_of(call->context, OBJECT_PROGRAM, program_name);
    int at = program ? position_of(program, shader_name) : 0;
    if (!program || at == program->attached_count)
        return;
    shader_release(program->attached[at]);
    for (program->attached_count--; at < program->attached_count; at++)
        program->attached[at] = program->attached[at + 1];
}
