/* Shader text: its identity, and what a person would know it by. */
#pragma once

#include "shim/gl/api.h"

#define ANY_TEXTURE_UNIT UINT32_MAX

struct source {
    int64_t hash;
    bool writes_memory;     /* it may store to images or buffers */
    uint32_t texture_units; /* where its samplers start out; 0 if it has none */
};

/* Each records the source if it is new. */
struct source source_from_strings(GLenum stage, GLsizei count, const GLchar *const *strings,
                                  const GLint *lengths);
struct source source_from_binary(GLenum stage, struct text binary);
