// Post-processing: from the scene's target to the window.
#ifndef DEMO_POST_H
#define DEMO_POST_H

#include "demo/target.h"

void post_init(int width, int height);
void post_draw_bloom(void);
void post_draw_tonemap(const struct target *window);

#endif
