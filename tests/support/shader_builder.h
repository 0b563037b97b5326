/* Shader records for synthetic traces. */
#pragma once

#include "tests/support/builder.h"

/* Defines a program with one fragment source. */
void builder_program(struct builder *builder, int64_t hash, int64_t body, const char *defines,
                     const char *uniforms);
/* Adds a step at the start of the next frame, on its thread unless it names another. */
void builder_step(struct builder *builder, struct record_build step);
/* A compile and a link of 1 ms each, and the wait that shows them done. They take the build numbers
 * `number` - 1 and `number`. */
void builder_link(struct builder *builder, int64_t hash, int64_t number);

static inline int64_t builder_source_of(int64_t program)
{
    return INT64_MAX - program;
}
