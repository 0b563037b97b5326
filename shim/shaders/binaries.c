#include "shim/shaders/binaries.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/record/recorder.h"

enum { MOST_REMEMBERED = 20000 };

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map programs; /* a binary's hash to a struct source that stands for its program */
} saved;

static void remember(struct text binary, struct source program)
{
    int64_t key = hash_text(binary, 0);
    HOLD(&saved.lock);
    if (saved.programs.count >= MOST_REMEMBERED || map_get(&saved.programs, key))
        return;
    struct source *copy = malloc(sizeof *copy);
    if (copy && map_put(&saved.programs, key, copy))
        *copy = program;
    else
        free(copy);
}

/* Its hash is 0 unless it is linked. */
static struct source identity_of(const struct context *context, GLuint name)
{
    HOLD(&context->group->lock);
    const struct program *program = program_of(context, OBJECT_PROGRAM, name);
    if (!program || program->build.status == STATUS_FAILED)
        return (struct source){};
    return (struct source){program->hash, program->writes_memory, program->initial_units};
}

void program_binary_saved(struct call *call, GLuint name, GLsizei room, const GLsizei *length,
                          const void *binary)
{
    struct source program = identity_of(call->context, name);
    const struct queries *gl = queries_of(call->context);
    GLint size = length ? *length : 0;
    if (!length && program.hash && gl)
        gl->GetProgramiv(name, GL_PROGRAM_BINARY_LENGTH, &size);
    if (!program.hash || !binary || size <= 0 || size > room)
        return;
    remember((struct text){binary, size}, program);
    RECORD_NOW(saved_binary, program.hash, size);
}

struct source binary_identity(struct text binary, bool *was_saved)
{
    int64_t key = hash_text(binary, 0);
    HOLD(&saved.lock);
    const struct source *program = map_get(&saved.programs, key);
    *was_saved = program;
    return program ? *program : (struct source){key, true, ANY_TEXTURE_UNIT};
}
