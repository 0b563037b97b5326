#include "demo/texture.h"

#include "demo/memory.h"
#include "demo/vector.h"

#include <stdlib.h>

const char *texture_sampler_name(enum texture_unit unit)
{
    static const char *const names[TEXTURE_UNIT_SCRATCH] = {
        [TEXTURE_UNIT_SHADOW] = "u_shadow",
        [TEXTURE_UNIT_CLOUDS] = "u_clouds",
        [TEXTURE_UNIT_SEABED] = "u_seabed",
        [TEXTURE_UNIT_REFLECTION] = "u_reflection",
        [TEXTURE_UNIT_SCENE] = "u_scene",
        [TEXTURE_UNIT_BLOOM] = "u_bloom",
        [TEXTURE_UNIT_HALF_BLURRED] = "u_half_blurred",
        [TEXTURE_UNIT_FONT] = "u_font",
    };
    return names[unit];
}

static void set_wrap(GLenum wrap)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

GLuint texture_create(enum texture_unit unit, GLenum format, int width, int height,
                      const void *pixels)
{
    GLenum storage = format == GL_RED ? GL_R8 : format == GL_RGBA ? GL_RGBA8 : GL_DEPTH_COMPONENT24;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, width, height, 0, format, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    set_wrap(GL_CLAMP_TO_EDGE);
    return texture;
}

void texture_bake(enum texture_unit unit, int size, GLenum wrap, float (*shade)(float u, float v))
{
    GLubyte *pixels = memory_allocate((size_t)size * size);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            pixels[y * size + x] = 255 * saturate(shade((x + 0.5f) / size, (y + 0.5f) / size));
    texture_create(unit, GL_RED, size, size, pixels);
    set_wrap(wrap);
    free(pixels);
}
