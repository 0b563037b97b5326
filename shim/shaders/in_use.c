#include "shim/shaders/in_use.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"

enum { FRAGMENT, VERTEX, COMPUTE = PIPELINE_STAGES - 1 };

static const GLbitfield stage_bits[PIPELINE_STAGES] = {
    GL_FRAGMENT_SHADER_BIT,     GL_VERTEX_SHADER_BIT,          GL_GEOMETRY_SHADER_BIT,
    GL_TESS_CONTROL_SHADER_BIT, GL_TESS_EVALUATION_SHADER_BIT, GL_COMPUTE_SHADER_BIT};

static void replace(struct context *context, struct program **slot, struct program *program)
{
    program_retain(program);
    program_release(*slot);
    *slot = program;
    context->programs.count = 0;
    context->changed = true;
}

static void forget_recent(struct programs_in_use *programs)
{
    for (int slot = 0; slot < RECENT_PROGRAMS; slot++) {
        program_release(programs->recent[slot].program);
        programs->recent[slot] = (struct recent_program){};
    }
}

/* Puts it among the recent ones. False if GL refuses it, and keeps the program that it has. */
COLD static bool learn_program(struct call *call, GLuint name)
{
    struct context *context = call->context;
    struct programs_in_use *programs = &context->programs;
    HOLD(&context->group->lock);
    struct program *program = program_of(context, OBJECT_PROGRAM, name);
    if (program && (!program->build.number || program->build.status == STATUS_FAILED))
        return false;
    uint32_t revision = PEEK(context->group->revisions[OBJECT_PROGRAM]);
    if (programs->revision != revision)
        forget_recent(programs);
    programs->revision = revision;
    bool is_pending = program && program->build.pending;
    struct recent_program *recent = &programs->recent[name % RECENT_PROGRAMS];
    replace(context, &recent->program, program);
    recent->ready_name = is_pending ? 0 : name;
    recent->hash = program ? PEEK(program->hash) : 0;
    if (is_pending) {
        call_time(call, CLASS_COMPILE);
        call->object = program;
    }
    return true;
}

HOT void program_use(struct call *call, GLuint name)
{
    struct context *context = call->context;
    struct programs_in_use *programs = &context->programs;
    if (!context_executes(context))
        return;
    if (name == programs->bound_name) {
        programs->redundant_binds += name != 0;
        return;
    }
    const struct recent_program *recent = &programs->recent[name % RECENT_PROGRAMS];
    bool is_ready = programs->revision == PEEK(context->group->revisions[OBJECT_PROGRAM]) &&
                    (!name || recent->ready_name == name);
    if (UNLIKELY(!is_ready) && !learn_program(call, name))
        return;
    context->familiar.signature += hash_term(0, name) - hash_term(0, programs->bound_name);
    context->familiar.touched = true;
    programs->bound_name = name;
    programs->bound = programs->active[0] = name ? recent->program : nullptr;
    programs->count = programs->bound != nullptr;
    programs->next_hash = recent->hash;
    context->changed |= !programs->bound;
}

static int assembly_slot(GLenum target)
{
    return target == GL_VERTEX_PROGRAM_ARB ? VERTEX : FRAGMENT;
}

GLuint assembly_bound_to(const struct context *context, GLenum target)
{
    return context->programs.assembly_names[assembly_slot(target)];
}

void assembly_bind(struct call *call, GLenum target, GLuint name)
{
    struct context *context = call->context;
    context->programs.assembly_names[assembly_slot(target)] = name;
    HOLD(&context->group->lock);
    replace(context, &context->programs.assemblies[assembly_slot(target)],
            program_of(context, OBJECT_ASSEMBLY, name));
}

static void release_stages(void *details)
{
    struct program **stages = details;
    for (int stage = 0; stage < PIPELINE_STAGES; stage++)
        program_release(stages[stage]);
    free(stages);
}

static void load_pipeline(struct context *context)
{
    const struct object *pipeline =
        object_find(context, OBJECT_PIPELINE, context->programs.pipeline);
    struct program **stages = pipeline ? pipeline->details : nullptr;
    for (int stage = 0; stage < PIPELINE_STAGES; stage++)
        replace(context, &context->programs.stages[stage], stages ? stages[stage] : nullptr);
}

void pipeline_bind(struct call *call, GLuint name)
{
    call->context->programs.pipeline = name;
    HOLD(&call->context->group->lock);
    load_pipeline(call->context);
}

void pipeline_use(struct call *call, GLuint name, GLbitfield bits, GLuint program)
{
    struct context *context = call->context;
    HOLD(&context->group->lock);
    struct object *pipeline = object_find_or_add(context, OBJECT_PIPELINE, name);
    if (pipeline && !pipeline->details) {
        pipeline->details = calloc(1, sizeof context->programs.stages);
        pipeline->release = release_stages;
    }
    struct program **stages = pipeline ? pipeline->details : nullptr;
    for (int stage = 0; stages && stage < PIPELINE_STAGES; stage++)
        if (bits & stage_bits[stage])
            replace(context, &stages[stage], program_of(context, OBJECT_PROGRAM, program));
    load_pipeline(context);
}

static void add_units(struct context *context, struct program *program, uint32_t units)
{
    if (!program || (PEEK(program->texture_units) & units) == units)
        return;
    program->texture_units |= units;
    familiar_forget(&context->familiar);
}

HOT void program_may_sample(struct call *call, GLuint name, GLsizei count, const GLint *values)
{
    uint32_t units = 1; /* where every sampler starts */
    for (GLsizei i = 0; values && i < MIN(count, TEXTURE_UNITS); i++)
        units |= (GLuint)values[i] < TEXTURE_UNITS ? 1U << values[i] : 0;
    struct programs_in_use *programs = &call->context->programs;
    if (!name || name == programs->bound_name) {
        add_units(call->context, programs->bound, units);
        return;
    }
    HOLD(&call->context->group->lock);
    add_units(call->context, program_of(call->context, OBJECT_PROGRAM, name), units);
}

void programs_in_use_finish(struct context *context)
{
    struct programs_in_use *programs = &context->programs;
    HOLD(&context->group->lock);
    free(programs->queries);
    forget_recent(programs);
    program_release(programs->assemblies[FRAGMENT]);
    program_release(programs->assemblies[VERTEX]);
    for (int stage = 0; stage < PIPELINE_STAGES; stage++)
        program_release(programs->stages[stage]);
}

static void activate(struct programs_in_use *programs, struct program *program)
{
    if (program)
        programs->active[programs->count++] = program;
}

bool programs_resolve(struct context *context, bool compute)
{
    struct programs_in_use *programs = &context->programs;
    programs->count = 0;
    if (programs->bound)
        activate(programs, programs->bound);
    else if (programs->pipeline)
        for (int stage = compute ? COMPUTE : 0; stage < COMPUTE + compute; stage++)
            activate(programs, programs->stages[stage]);
    if (!programs->count) {
        const uint64_t *state = context->state.values;
        activate(programs,
                 state[STATE_fragment_assembly] ? programs->assemblies[FRAGMENT] : nullptr);
        activate(programs, state[STATE_vertex_assembly] ? programs->assemblies[VERTEX] : nullptr);
    }
    if (!programs->count)
        activate(programs, &programs->fixed_function);
    programs->next_hash = PEEK(programs->active[0]->hash);
    return programs_take_switch(programs);
}

int64_t programs_hash(const struct context *context)
{
    return context->programs.last_drawn_hash;
}

static uint32_t units_of(const struct program *program)
{
    uint32_t initial = PEEK(program->initial_units), given = PEEK(program->texture_units);
    if (initial == ANY_TEXTURE_UNIT && given)
        return given;
    return initial ? initial | given : 0;
}

uint32_t programs_texture_units(const struct context *context)
{
    const struct programs_in_use *programs = &context->programs;
    if (programs->active[0] == &programs->fixed_function)
        return context->state.values[STATE_texture_units];
    uint32_t units = 0;
    for (int i = 0; i < programs->count; i++)
        units |= units_of(programs->active[i]);
    return units;
}

bool programs_may_write_memory(const struct context *context)
{
    for (int i = 0; i < context->programs.count; i++)
        if (PEEK(context->programs.active[i]->writes_memory))
            return true;
    return false;
}

bool programs_meet_state(struct context *context, uint64_t signature)
{
    const struct programs_in_use *programs = &context->programs;
    struct program *program = programs->active[0];
    bool unused = !PEEK(program->used);
    for (int i = 1; i < programs->count; i++) {
        signature = hash_mix(signature, PEEK(programs->active[i]->hash));
        unused |= !PEEK(programs->active[i]->used);
    }
    uint32_t state = (signature ^ signature >> 32) | 1, slot = (signature >> 32) % STATE_SLOTS;
    /* Past the limit only the tick can catch a rebuild. */
    for (uint32_t tries = 0; PEEK(program->state_count) < MAX_STATES && tries < STATE_SLOTS;
         tries++) {
        _Atomic uint32_t *known = &program->states[(slot + tries) % STATE_SLOTS];
        if (LIKELY(PEEK(*known) == state))
            break;
        if (!PEEK(*known)) {
            POKE(*known, state);
            POKE(program->state_count, PEEK(program->state_count) + 1);
            return true;
        }
    }
    return unused;
}
