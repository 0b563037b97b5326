/* Binaries that the app read from the driver, so that loading one gives the same program again. */
#pragma once

#include "shim/shaders/program.h"

/* After the real call. */
void program_binary_saved(struct call *call, GLuint name, GLsizei room, const GLsizei *length,
                          const void *binary);
/* The program that this run saved as these bytes; for any others, one known by their hash. */
struct source binary_identity(struct text binary, bool *was_saved);
