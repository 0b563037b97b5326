/*
 * A shadow of the fixed state that divides passes or can make a driver rebuild a program. Asking
 * the driver instead would stall a threaded one. Changes made by display lists are not seen.
 */
#pragma once

#include "shim/gl/api.h"

/* SWITCH(name, capability, default, attribute bit); VALUE(name, enums, default, attribute bit) */
#define GL_STATES(SWITCH, VALUE)                                                              \
    SWITCH(blend, GL_BLEND, 0, GL_COLOR_BUFFER_BIT)                                           \
    SWITCH(depth_test, GL_DEPTH_TEST, 0, GL_DEPTH_BUFFER_BIT)                                 \
    SWITCH(stencil_test, GL_STENCIL_TEST, 0, GL_STENCIL_BUFFER_BIT)                           \
    SWITCH(alpha_test, GL_ALPHA_TEST, 0, GL_COLOR_BUFFER_BIT)                                 \
    SWITCH(logic_op, GL_COLOR_LOGIC_OP, 0, GL_COLOR_BUFFER_BIT)                               \
    SWITCH(srgb, GL_FRAMEBUFFER_SRGB, 0, GL_COLOR_BUFFER_BIT)                                 \
    SWITCH(multisample, GL_MULTISAMPLE, 1, GL_MULTISAMPLE_BIT)                                \
    SWITCH(alpha_to_coverage, GL_SAMPLE_ALPHA_TO_COVERAGE, 0, GL_MULTISAMPLE_BIT)             \
    SWITCH(depth_clamp, GL_DEPTH_CLAMP, 0, GL_TRANSFORM_BIT)                                  \
    SWITCH(clip_plane, GL_CLIP_PLANE0, 0, GL_TRANSFORM_BIT)                                   \
    SWITCH(polygon_offset, GL_POLYGON_OFFSET_FILL, 0, GL_POLYGON_BIT)                         \
    SWITCH(lighting, GL_LIGHTING, 0, GL_LIGHTING_BIT)                                         \
    SWITCH(fog, GL_FOG, 0, GL_FOG_BIT)                                                        \
    SWITCH(vertex_assembly, GL_VERTEX_PROGRAM_ARB, 0, 0)                                      \
    SWITCH(fragment_assembly, GL_FRAGMENT_PROGRAM_ARB, 0, 0)                                  \
    VALUE(blend_func, 4, pack_enums(GL_ONE, GL_ZERO, GL_ONE, GL_ZERO), GL_COLOR_BUFFER_BIT)   \
    VALUE(blend_equation, 2, pack_enums(GL_FUNC_ADD, GL_FUNC_ADD, 0, 0), GL_COLOR_BUFFER_BIT) \
    VALUE(color_mask, 4, pack_enums(1, 1, 1, 1), GL_COLOR_BUFFER_BIT)                         \
    VALUE(alpha_func, 1, GL_ALWAYS, GL_COLOR_BUFFER_BIT)                                      \
    VALUE(depth_write, 1, 1, GL_DEPTH_BUFFER_BIT)                                             \
    VALUE(depth_func, 1, GL_LESS, GL_DEPTH_BUFFER_BIT)                                        \
    VALUE(stencil_func, 1, GL_ALWAYS, GL_STENCIL_BUFFER_BIT)                                  \
    VALUE(stencil_op, 3, pack_enums(GL_KEEP, GL_KEEP, GL_KEEP, 0), GL_STENCIL_BUFFER_BIT)     \
    VALUE(texture_units, 1, 0, GL_TEXTURE_BIT | GL_ENABLE_BIT) /* enabled for fixed function */

enum state_id {
#define X(name, ...) STATE_##name,
    GL_STATES(X, X)
#undef X
        STATE_COUNT
};

enum { ATTRIB_STACK_DEPTH = 16 };

struct gl_state {
    uint64_t values[STATE_COUNT];
    uint64_t signature; /* of `values` */
    int depth;
    struct {
        GLbitfield mask;
        uint64_t values[STATE_COUNT];
    } stack[ATTRIB_STACK_DEPTH];
};

struct context;

void state_init(struct gl_state *state);
void state_set(struct call *call, enum state_id id, uint64_t value);
void state_enable(struct call *call, GLenum capability, bool on);
void state_push(struct call *call, GLbitfield mask);
void state_pop(struct call *call);
/* Appends a name=value line for each. */
void state_describe(const struct gl_state *state, struct buffer *text);

static inline uint64_t pack_enums(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return (a & 0xffff) | (b & 0xffff) << 16 | (c & 0xffff) << 32 | d << 48;
}
