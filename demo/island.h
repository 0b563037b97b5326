// The opaque geometry: land, trees, rocks, the lighthouse and a boat, at one draw each.
#ifndef DEMO_ISLAND_H
#define DEMO_ISLAND_H

#include "demo/vector.h"

enum island_pass { ISLAND_SHADOW, ISLAND_REFLECTION, ISLAND_OPAQUE, ISLAND_PASSES };

void island_init(void);
void island_draw(enum island_pass pass, float seconds);

// Makes the next opaque pass scatter this many more pebbles, at one draw each.
void island_queue_pebbles(int count);

struct vec3 island_lantern(void);

#endif
