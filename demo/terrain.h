// The shape of the land. The sea is at y = 0.
#ifndef DEMO_TERRAIN_H
#define DEMO_TERRAIN_H

#include "demo/mesh.h"

// The island lies within this distance of the origin, in x and in z.
static constexpr float TERRAIN_EXTENT = 16.0f;

float terrain_height(float x, float z);

// The top of the headland, where the lighthouse stands.
struct vec3 terrain_headland(void);

struct mesh terrain_build_island(void);
struct mesh terrain_build_mountains(void);

#endif
