/* With shader_sources=1, what `gputrace warm` needs to repeat a link or a draw. Else nothing. */
#pragma once

#include "shim/shaders/program.h"

/* After the real call; these take the lock themselves. */
void recipe_bind(struct call *call, GLuint program, const char *kind, GLuint location, GLuint index,
                 const char *name);
void recipe_set_varyings(struct call *call, GLuint program, GLsizei count,
                         const GLchar *const *names, GLenum mode);
void recipe_set_parameter(struct call *call, GLuint program, GLenum parameter, GLint value);

/* Sets program->recipe. The sources are in the order of attachment, and the lock is held. */
void recipe_note_link(struct call *call, struct program *program, const struct source *sources,
                      int count, bool separable);
/* After any timed draw or dispatch. It may query GL, and leaves its state and errors as they were.
 */
void recipe_note_draw(struct call *call);
void recipe_note_dispatch(struct call *call);
