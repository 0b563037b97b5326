/*
 * Shaders and programs. They outlive their names while attached or in use, so they are counted
 * references. The share group's lock guards them, except where a field is atomic.
 */
#pragma once

#include "shim/gl/objects.h"
#include "shim/shaders/source.h"

enum { MAX_ATTACHED = 32, MAX_STATES = 96, STATE_SLOTS = 128 };

/* The latest compile or link. */
struct build {
    int64_t number; /* 0 before the first */
    int64_t hash;
    bool pending; /* nothing has shown yet that it is over */
    enum build_status status;
};

struct shader {
    int references;
    GLuint name;
    GLenum stage;
    struct source source, compiled;
    struct build build;
};

struct program {
    int references;
    GLuint name;
    struct build build;
    int attached_count;
    struct shader *attached[MAX_ATTACHED]; /* in the order of attachment */
    struct buffer link_settings;           /* these two only with shader_sources=1 */
    _Atomic int64_t recipe;
    _Atomic int recipes_drawn;
    _Atomic int64_t hash;
    _Atomic bool used, writes_memory;
    _Atomic uint32_t initial_units; /* as in its sources */
    _Atomic uint32_t texture_units; /* values given to its integer uniforms; 0 if none yet */
    _Atomic uint32_t state_count, states[STATE_SLOTS]; /* a hash set; 0 is a free slot */
};

struct context;

struct shader *shader_find(const struct context *context, GLuint name);
/* Also for assembly programs. Adds one if the name is new. */
struct program *program_of(const struct context *context, enum object_kind kind, GLuint name);
struct program *program_retain(struct program *program);
void program_release(void *details);

/* These take the lock themselves. */
void shader_created(struct call *call, GLuint name, GLenum stage);
void shader_sourced(struct call *call, GLuint name, GLsizei count, const GLchar *const *strings,
                    const GLint *lengths);
void shader_object_deleted(struct call *call, GLuint name);
void program_attach(struct call *call, GLuint program, GLuint shader);
void program_detach(struct call *call, GLuint program, GLuint shader);
