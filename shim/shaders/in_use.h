/* The programs that a context's next draw or dispatch will run. */
#pragma once

#include "shim/shaders/program.h"
#include "shim/shaders/queries.h"

enum { PIPELINE_STAGES = 6, RECENT_PROGRAMS = 64 };

struct recent_program {
    struct program *program; /* holds a reference */
    GLuint ready_name;       /* 0 unless it may be bound without the lock, as of the revision */
    int64_t hash;
};

struct programs_in_use {
    struct program *bound; /* one of `recent` */
    uint32_t revision;
    GLuint bound_name;
    int64_t redundant_binds;
    int64_t last_drawn_hash, next_hash; /* they differ from a switch until the next draw */

    /* As of the last draw or switch: never empty, with the fragment stage first. */
    int count;
    struct program *active[PIPELINE_STAGES];

    struct recent_program recent[RECENT_PROGRAMS];           /* by name */
    struct program *assemblies[2], *stages[PIPELINE_STAGES]; /* each holds a reference */
    GLuint pipeline, assembly_names[2];
    struct program fixed_function;

    struct queries *queries; /* nullptr until queries_of */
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

/* All that programs_resolve would do, if nothing but the bound program has changed. */
static inline bool programs_take_switch(struct programs_in_use *programs)
{
    bool switched = programs->next_hash != programs->last_drawn_hash;
    programs->last_drawn_hash = programs->next_hash;
    return switched;
}
