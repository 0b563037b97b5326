// The order of the passes and the GL state of each. Like every module that calls GL, it keeps
// its objects in file scope and runs on the main thread.
#ifndef DEMO_RENDERER_H
#define DEMO_RENDERER_H

#include "demo/scene.h"

// Builds every ordinary program and target.
void renderer_init(int width, int height, int fireflies);

// Fills the current window's back buffer, and leaves it bound. See view_update for `bearing`.
void renderer_draw(const struct moment *moment, float bearing);

#endif
