/* The `build` records: compiles, links, the waits for them, and first uses. Never forces a sync. */
#pragma once

#include "shim/shaders/binaries.h"
#include "shim/shaders/program.h"
#include "shim/shaders/recipe.h"

/* After the real call. */
void shader_compiled(struct call *call, GLuint name);
void shader_binary_loaded(struct call *call, GLsizei count, const GLuint *names, const void *binary,
                          GLsizei size);
void program_linked(struct call *call, GLuint name);
void program_binary_loaded(struct call *call, GLuint name, const void *binary, GLsizei size);
void program_made_from_source(struct call *call, GLuint name, GLenum stage, GLsizei count,
                              const GLchar *const *strings);
/* A name of 0 is the program bound to the target. */
void assembly_loaded(struct call *call, GLenum target, GLuint name, const char *text, GLsizei size);

/* Before and after a query about a shader or program. */
void build_asking(struct call *call, GLuint name);
void build_answered(struct call *call, GLenum parameter, const GLint *value);

/* After a glUseProgram that was timed. */
void build_waited_to_bind(struct call *call);

/* After a draw that met a new state. */
bool builds_would_record_use(const struct call *call);
void builds_record_use(struct call *call, struct text state);

/* For these the caller holds the share group's lock. */
void build_discard(struct build *build);
void program_record_label(const struct object *object);

/* Any thread. */
int64_t builds_pending(void);
