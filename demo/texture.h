// Textures. Each has a unit of its own and stays bound there, so no pass rebinds any.
#ifndef DEMO_TEXTURE_H
#define DEMO_TEXTURE_H

#include <GL/glew.h>

enum texture_unit {
    TEXTURE_UNIT_SHADOW,
    TEXTURE_UNIT_CLOUDS,
    TEXTURE_UNIT_SEABED,
    TEXTURE_UNIT_REFLECTION,
    TEXTURE_UNIT_SCENE,
    TEXTURE_UNIT_BLOOM,
    TEXTURE_UNIT_HALF_BLURRED,
    TEXTURE_UNIT_FONT,
    TEXTURE_UNIT_SCRATCH, // for textures that no shader reads
};

// The uniform through which shaders read a unit below TEXTURE_UNIT_SCRATCH.
const char *texture_sampler_name(enum texture_unit unit);

// A filtered, clamped texture, left bound on the active unit. `format` is GL_RED, GL_RGBA or
// GL_DEPTH_COMPONENT; `pixels` has a byte per channel, or is nullptr.
GLuint texture_create(enum texture_unit unit, GLenum format, int width, int height,
                      const void *pixels);

// A square one-channel texture of `shade`, which maps [0, 1] x [0, 1] to [0, 1].
void texture_bake(enum texture_unit unit, int size, GLenum wrap, float (*shade)(float u, float v));

#endif
