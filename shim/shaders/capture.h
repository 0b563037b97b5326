/*
 * Reads the state of a draw from GL, as the lines of a draw recipe. Every query is guarded by the
 * version or extension that brought it, so none raises an error. What cannot change the code that a
 * driver makes, such as sizes and offsets, is reduced, so that equal states give equal text.
 */
#pragma once

#include "shim/shaders/queries.h"

/* `place` is the program's among those in use. */
void capture_textures(const struct queries *gl, GLuint program, int place, struct buffer *out);
void capture_target(const struct queries *gl, struct buffer *out);
void capture_fixed_state(const struct queries *gl, struct buffer *out);
void capture_vertices(const struct queries *gl, struct buffer *out);
