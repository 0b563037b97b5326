#include "demo/waste.h"

#include "demo/memory.h"
#include "demo/texture.h"

#include <stdint.h>
#include <stdlib.h>

enum { STEPS_PER_UNIT = 600, LEAKED_SIDE = 64 };

void waste_cpu(int units)
{
    // Each step needs the one before, and the result is volatile, so none can be optimised away.
    static volatile uint32_t result = 1;
    uint32_t state = result;
    for (long long step = 0; step < (long long)units * STEPS_PER_UNIT; step++)
        state = (state ^ state >> 13) * 2654435761u;
    result = state;
}

void waste_leak_texture(void)
{
    static GLubyte pixels[LEAKED_SIDE * LEAKED_SIDE * 4];
    // Not through texture_create, so that this function is the leak's call site.
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + TEXTURE_UNIT_SCRATCH);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, LEAKED_SIDE, LEAKED_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
}

void waste_churn_buffers(int count, size_t bytes)
{
    void *contents = memory_allocate(bytes);
    for (int i = 0; i < count; i++) {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, bytes, contents, GL_STATIC_DRAW);
        glDeleteBuffers(1, &buffer);
    }
    free(contents);
}

void waste_churn_textures(int count, int side)
{
    void *pixels = memory_allocate((size_t)side * side * 4);
    for (int i = 0; i < count; i++) {
        GLuint texture = texture_create(TEXTURE_UNIT_SCRATCH, GL_RGBA, side, side, pixels);
        glDeleteTextures(1, &texture);
    }
    free(pixels);
}
