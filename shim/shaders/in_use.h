/* The programs that a context's next draw or dispatch will run. */
#pragma once

#include "shim/shaders/program.h"
#include "shim/shaders/queries.h"

enum { PIPELINE_STAGES = 6, RECENT_PROGRAMS = 64 };

struct programs_in_use {
    struct program *bound; /* one of `recent` */
    /* Each holds a reference. */
    struct program *assemblies[2], *stages[PIPELINE_STAGES], *recent[RECENT_PROGRAMS];
    /* By name, as `recent` is: those that may be bound without the lock, as of this revision. */
    GLuint ready_names[RECENT_PROGRAMS];
    uint32_t revision;
    GLuint bound_name, pipeline, assembly_names[2];
    int64_t redundant_binds;

    /* As of programs_resolve: never empty, with the fragment stage first. */
    int count;
    struct program *active[PIPELINE_STAGES];
    int64_t last_drawn_hash;
    struct program fixed_function;

    struct queries *queries; /* NULL until queries_of */
    int64_t next_recipe_ns;
};

/* Before the real call, which it times if the program's link may not be over. */
void program_use(struct call *call, GLuint name);
void assembly_bind(struct call *call, GLenum target, GLuint name);
GLuint assembly_bound_to(const struct context *context, GLenum target);
void pipeline_bind(struct call *call, GLuint name);
void pipeline_use(struct call *call, GLuint name, GLbitfield bits, GLuint program);
/* An integer uniform may name a texture unit. A name of 0 is the bound program. */
void program_may_sample(struct call *call, GLuint name, GLsizei count, const GLint *values);
void programs_in_use_finish(struct context *context);

/* True if they differ from those of the last draw. The others may be called after it. */
bool programs_resolve(struct context *context, bool compute);
/* 0 for fixed function. */
int64_t programs_hash(const struct context *context);
uint32_t programs_texture_units(const struct context *context);
bool programs_may_write_memory(const struct context *context);
/* True the first time that they meet this state. */
bool programs_meet_state(struct context *context, uint64_t signature);
