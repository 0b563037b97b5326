// Flat-shaded triangles. All models share one vertex buffer: add them, then upload once.
#ifndef DEMO_MESH_H
#define DEMO_MESH_H

#include "demo/vector.h"

struct mesh {
    int first, count; // vertices
};

struct paint {
    struct vec3 color;
    float glow; // light of its own, as a multiple of the colour
};

// A ring of a solid of revolution, and the paint of the band that rises from it.
struct ring {
    float radius, y;
    const struct paint *paint;
};

// Corners go counter-clockwise, seen from outside.
void mesh_add_triangle(struct vec3 a, struct vec3 b, struct vec3 c, struct paint paint);

// `rings` ends with the one that has no paint.
void mesh_add_lathe(struct vec3 base, int sides, const struct ring *rings);

// The triangles added since the previous call.
struct mesh mesh_finish(void);

void mesh_upload(void);
void mesh_bind(void);

// For shaders that derive their vertices from gl_VertexID: core GL still wants a vertex array.
void mesh_bind_empty(void);

#endif
