#include "shim/shaders/builds.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"
#include "shim/watch/scenes.h"

static constexpr int64_t NOTABLE_WAIT_NS = 100 * MICROSECOND;
static constexpr int64_t NOTABLE_REBUILD_NS = MILLISECOND;

enum { LOG_BYTES = 4096 };

static PER_PROCESS _Atomic int64_t last_build, pending_builds;

int64_t builds_pending(void)
{
    return PEEK(pending_builds);
}

/* A call that has several steps gives its time to the first. */
static void record_step(struct call *call, enum build_step step, const struct build *build,
                        enum build_status status, struct text detail)
{
    bool has_time = !call->explained;
    call->explained = true;
    RECORD_NOW(build, trace_time_us(call->start_ns), has_time ? to_us(call->duration_ns) : 0,
               has_time ? to_us(call->off_cpu_ns) : 0, step, build->number, build->hash, status,
               call->thread->id, call->context->id, scene_current(), stack_capture(),
               call_name(call), text_of(call->context->groups.path), detail);
}

static void settle(struct build *build)
{
    pending_builds -= build->pending;
    build->pending = false;
}

/* A finished link proves that its shaders are compiled. */
static void settle_program(struct program *program)
{
    settle(&program->build);
    for (int i = 0; i < program->attached_count; i++)
        if (program->attached[i]->build.number < program->build.number)
            settle(&program->attached[i]->build);
}

void build_discard(struct build *build)
{
    if (build->pending)
        RECORD_NOW(build, trace_time_us(clock_now()), .step = BUILD_DISCARD, .build = build->number,
                   .hash = build->hash, .scene = scene_current());
    settle(build);
}

static void begin_build(struct call *call, enum build_step step, struct build *build, int64_t hash,
                        enum build_status status, struct text log)
{
    build_discard(build);
    *build = (struct build){++last_build, hash, .pending = true, status};
    pending_builds++;
    record_step(call, step, build, status, log);
}

static void compile(struct call *call, enum build_step step, struct shader *shader)
{
    struct shader unknown = {};
    shader = shader ? shader : &unknown;
    shader->compiled = shader->source;
    call->thread->work.counts.compiles += step == BUILD_COMPILE;
    begin_build(call, step, &shader->build, shader->source.hash, STATUS_UNKNOWN, text_of(""));
    build_discard(&unknown.build);
}

void shader_compiled(struct call *call, GLuint name)
{
    HOLD(&call->context->group->lock);
    compile(call, BUILD_COMPILE, shader_find(call->context, name));
}

void shader_binary_loaded(struct call *call, GLsizei count, const GLuint *names, const void *binary,
                          GLsizei size)
{
    HOLD(&call->context->group->lock);
    for (GLsizei i = 0; names && binary && size > 0 && i < count; i++) {
        struct shader *shader = shader_find(call->context, names[i]);
        if (!shader)
            continue;
        shader->source = source_from_binary(shader->stage, (struct text){binary, size});
        compile(call, BUILD_SHADER_BINARY, shader);
        settle(&shader->build);
    }
}

void program_record_label(const struct object *object)
{
    const struct program *program = object ? object->details : nullptr;
    if (program && program->hash && object->label &&
        record_is_new(hash_text(text_of(object->label), program->hash)))
        RECORD_NOW(program_label, program->hash, text_of(object->label));
}

static int compare_sources(const void *a, const void *b)
{
    int64_t left = ((const struct source *)a)->hash, right = ((const struct source *)b)->hash;
    return (left > right) - (left < right);
}

struct link {
    enum build_step step;
    enum program_origin origin;
    struct source sources[MAX_ATTACHED];
    int count;
    bool separable;
    bool is_known; /* its one source stands for a program that is already defined */
    enum build_status status;
    struct text log;
};

static int64_t define_program(struct link link)
{
    uint8_t hashes[MAX_ATTACHED * VARINT_MAX], *end = hashes;
    qsort(link.sources, link.count, sizeof *link.sources, compare_sources);
    for (int i = 0; i < link.count; i++)
        end = varint_put(end, link.sources[i].hash);
    struct text sources = {(const char *)hashes, end - hashes};
    int64_t hash = hash_text(sources, RECORD_program);
    if (record_is_new(hash))
        RECORD_NOW(program, hash, link.origin,
                   link.origin == PROGRAM_BINARY ? text_of("") : sources);
    return hash;
}

static void renew_program(struct program *program, const struct link *link)
{
    bool writes_memory = false;
    uint32_t units = 0;
    for (int i = 0; i < link->count; i++) {
        writes_memory |= link->sources[i].writes_memory;
        units |= link->sources[i].texture_units;
    }
    program->hash = link->is_known ? link->sources[0].hash : define_program(*link);
    program->writes_memory = writes_memory;
    program->initial_units = units;
    program->used = false;
    program->texture_units = program->state_count = 0;
    for (int slot = 0; slot < STATE_SLOTS; slot++)
        POKE(program->states[slot], 0);
    program->recipe = 0;
    program->recipes_drawn = 0;
}

static void link_program(struct call *call, enum object_kind kind, GLuint name, struct link *link)
{
    struct program unknown = {}, *program = program_of(call->context, kind, name);
    program = program ? program : &unknown;
    objects_revise(call->context, kind);
    renew_program(program, link);
    program_record_label(object_find(call->context, kind, name));
    if (link->step == BUILD_LINK)
        recipe_note_link(call, program, link->sources, link->count, link->separable);
    begin_build(call, link->step, &program->build, program->hash, link->status, link->log);
    if (link->step == BUILD_ASSEMBLY)
        settle(&program->build);
    build_discard(&unknown.build);
    call->thread->work.counts.links += link->step == BUILD_LINK;
    call->context->changed = true;
}

void program_linked(struct call *call, GLuint name)
{
    HOLD(&call->context->group->lock);
    const struct program *program = program_of(call->context, OBJECT_PROGRAM, name);
    struct link link = {BUILD_LINK, PROGRAM_LINKED, .count = program ? program->attached_count : 0};
    for (int i = 0; i < link.count; i++)
        link.sources[i] = program->attached[i]->compiled;
    link_program(call, OBJECT_PROGRAM, name, &link);
}

void program_binary_loaded(struct call *call, GLuint name, const void *binary, GLsizei size)
{
    struct link link = {BUILD_BINARY, PROGRAM_BINARY, .count = 1};
    struct text bytes = binary && size > 0 ? (struct text){binary, size} : text_of("");
    link.sources[0] = binary_identity(bytes, &link.is_known);
    HOLD(&call->context->group->lock);
    link_program(call, OBJECT_PROGRAM, name, &link);
}

void program_made_from_source(struct call *call, GLuint name, GLenum stage, GLsizei count,
                              const GLchar *const *strings)
{
    struct shader shader = {.source = source_from_strings(stage, count, strings, nullptr)};
    objects_created(call, OBJECT_PROGRAM, 1, &name);
    HOLD(&call->context->group->lock);
    call->explained = true;
    compile(call, BUILD_COMPILE, &shader);
    settle(&shader.build);
    call->explained = false;
    link_program(call, OBJECT_PROGRAM, name,
                 &(struct link){BUILD_LINK, PROGRAM_LINKED, {shader.source}, 1, .separable = true});
}

/* Asking a threaded driver would make the app wait for it. */
static const struct queries *free_queries(struct context *context)
{
    return context->gl.threaded ? nullptr : queries_of(context);
}

void assembly_loaded(struct call *call, GLenum target, GLuint name, const char *text, GLsizei size)
{
    struct link link = {BUILD_ASSEMBLY, PROGRAM_ASSEMBLY, .count = 1};
    link.sources[0] = source_from_strings(target, 1, &text, &(GLint){MAX(size, 0)});
    const struct queries *gl = free_queries(call->context);
    if (gl && gl->has_assembly)
        link.status = gl_integer(gl, GL_PROGRAM_ERROR_POSITION_ARB) < 0 ? STATUS_OK : STATUS_FAILED;
    if (link.status == STATUS_FAILED)
        link.log = text_of(gl_api_string(gl->api, GL_PROGRAM_ERROR_STRING_ARB));
    HOLD(&call->context->group->lock);
    call->thread->work.counts.compiles++;
    link_program(call, OBJECT_ASSEMBLY, name ? name : assembly_bound_to(call->context, target),
                 &link);
}

/* Sets `program` too, if it is one. */
static struct build *build_named(const struct context *context, GLuint name,
                                 struct program **program)
{
    struct shader *shader = shader_find(context, name);
    *program = shader ? nullptr : program_of(context, OBJECT_PROGRAM, name);
    return shader ? &shader->build : *program ? &(*program)->build : nullptr;
}

void build_asking(struct call *call, GLuint name)
{
    struct program *program;
    HOLD(&call->context->group->lock);
    const struct build *build = build_named(call->context, name, &program);
    if (!build || !build->number || (!build->pending && build->status))
        return;
    call_time(call, build->pending ? CLASS_COMPILE : CLASS_QUERY);
    call->object = (void *)(uintptr_t)name;
}

static struct text read_log(const struct context *context, GLuint name, bool is_program, char *log)
{
    *log = 0;
    if (context->gl.version >= 20 && !context->lost)
        (is_program ? context->gl.GetProgramInfoLog : context->gl.GetShaderInfoLog)(name, LOG_BYTES,
                                                                                    nullptr, log);
    return text_of(log);
}

/* These can be answered while the build goes on. */
static bool needs_no_outcome(GLenum parameter)
{
    return parameter == GL_SHADER_TYPE || parameter == GL_DELETE_STATUS ||
           parameter == GL_SHADER_SOURCE_LENGTH || parameter == GL_ATTACHED_SHADERS ||
           parameter == GL_OBJECT_TYPE_ARB;
}

/* The app has just waited for the build, so its status is there for the asking. */
static enum build_status status_after(const struct queries *gl, GLuint name, bool is_program,
                                      GLenum asked, const GLint *answer)
{
    GLenum parameter = is_program ? GL_LINK_STATUS : GL_COMPILE_STATUS;
    GLint value = -1;
    if (asked == parameter && answer)
        value = *answer != 0;
    else if (gl && asked != GL_COMPLETION_STATUS_KHR)
        (is_program ? gl->GetProgramiv : gl->GetShaderiv)(name, parameter, &value);
    return value < 0 ? STATUS_UNKNOWN : value ? STATUS_OK : STATUS_FAILED;
}

void build_answered(struct call *call, GLenum parameter, const GLint *value)
{
    GLuint name = call->timed ? (uintptr_t)call->object : 0;
    if (!name || needs_no_outcome(parameter))
        return;
    struct program *program;
    const struct queries *gl = free_queries(call->context);
    HOLD(&call->context->group->lock);
    struct build *build = build_named(call->context, name, &program);
    bool polls = parameter == GL_COMPLETION_STATUS_KHR;
    if (!build || (polls && !(value && *value && build->pending)))
        return;
    enum build_status status =
        build->status ? STATUS_UNKNOWN : status_after(gl, name, program, parameter, value);
    char log[LOG_BYTES];
    if (build->pending || status || call->duration_ns >= NOTABLE_WAIT_NS)
        record_step(call, polls ? BUILD_READY : BUILD_WAIT, build, status,
                    status == STATUS_FAILED ? read_log(call->context, name, program, log)
                                            : text_of(""));
    build->status = status ? status : build->status;
    if (program && status == STATUS_FAILED)
        objects_revise(call->context, OBJECT_PROGRAM);
    if (program)
        settle_program(program);
    else
        settle(build);
}

/* A quick bind proves nothing: many drivers leave the wait to the draw. */
void build_waited_to_bind(struct call *call)
{
    struct program *program = call->object;
    if (!program || call->duration_ns < NOTABLE_WAIT_NS)
        return;
    HOLD(&call->context->group->lock);
    record_step(call, BUILD_WAIT, &program->build, STATUS_UNKNOWN, text_of(""));
    settle_program(program);
}

bool builds_would_record_use(const struct call *call)
{
    const struct programs_in_use *programs = &call->context->programs;
    for (int i = 0; i < programs->count; i++)
        if (!PEEK(programs->active[i]->used))
            return true;
    return call->duration_ns >= NOTABLE_REBUILD_NS;
}

void builds_record_use(struct call *call, struct text state)
{
    struct programs_in_use *programs = &call->context->programs;
    HOLD(&call->context->group->lock);
    for (int i = 0; i < programs->count; i++) {
        struct program *program = programs->active[i];
        if (atomic_exchange(&program->used, true))
            continue;
        settle_program(program);
        record_step(call, BUILD_FIRST_USE, &program->build, STATUS_UNKNOWN, state);
    }
    if (!call->explained && call->duration_ns >= NOTABLE_REBUILD_NS)
        record_step(call, BUILD_NEW_STATE, &programs->active[0]->build, STATUS_UNKNOWN, state);
}
