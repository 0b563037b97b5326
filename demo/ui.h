// The overlay: title, scene, frame number and progress.
#ifndef DEMO_UI_H
#define DEMO_UI_H

#include "demo/scene.h"

void ui_init(int width, int height);
void ui_draw(const struct moment *moment);

#endif
