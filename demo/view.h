// The uniform block that gives every shader the camera, the light and the time.
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "demo/scene.h"

enum { VIEW_BINDING = 0 };

void view_init(int width, int height);

// `bearing` turns the camera around the island, in radians.
void view_update(const struct moment *moment, float bearing);

#endif
