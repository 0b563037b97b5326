// Render targets. One whose framebuffer is 0 stands for the current window.
#ifndef DEMO_TARGET_H
#define DEMO_TARGET_H

#include "demo/texture.h"

enum target_layout { TARGET_COLOR, TARGET_COLOR_AND_DEPTH, TARGET_SHADOW_MAP };

struct target {
    GLuint framebuffer;
    int width, height;
};

// Shaders read what was drawn through `unit`.
struct target target_create(const char *name, enum target_layout layout, enum texture_unit unit,
                            int width, int height);
void target_bind(const struct target *target);

#endif
