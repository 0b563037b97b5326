#include "demo/terrain.h"

#include "demo/noise.h"

#include <math.h>

enum { ISLAND_CELLS = 34, MOUNTAIN_SEGMENTS = 110, MOUNTAIN_ROWS = 2 };

static const struct vec3 headland = {4.6f, 2.7f, 0.6f};

struct vec3 terrain_headland(void)
{
    return headland;
}

static float hill(float x, float z, float center_x, float center_z, float radius)
{
    return smoothstep(radius, 0, hypotf(x - center_x, z - center_z));
}

float terrain_height(float x, float z)
{
    float land = 2.6f * hill(x, z * 1.25f, -1, 0, 15) + 3.3f * hill(x, z, -4, -1.5f, 6.5f) +
                 2.3f * hill(x, z, 11, 4.5f, 3.2f);
    float roughness = noise_fractal(x * 0.3f + 32, z * 0.3f + 32, 64, 3);
    float height = land * (0.6f + 0.8f * roughness) - 1.3f;
    return mix(height, headland.y, smoothstep(4.0f, 1.9f, hypotf(x - headland.x, z - headland.z)));
}

static struct vec3 island_point(int column, int row)
{
    // Jitter hides the grid.
    float cell = 2 * TERRAIN_EXTENT / ISLAND_CELLS;
    float x = (column + 0.6f * noise_random(column, row)) * cell - TERRAIN_EXTENT;
    float z = (row + 0.6f * noise_random(row + 99, column)) * cell - TERRAIN_EXTENT;
    return (struct vec3){x, terrain_height(x, z), z};
}

static void add_ground(struct vec3 a, struct vec3 b, struct vec3 c)
{
    static const struct vec3 sand = {0.78f, 0.60f, 0.36f}, grass = {0.17f, 0.34f, 0.07f},
                             rock = {0.27f, 0.23f, 0.22f};
    float top = fmaxf(a.y, fmaxf(b.y, c.y)), bottom = fminf(a.y, fminf(b.y, c.y));
    if (top < 0)
        return;
    struct vec3 color = vec3_mix(sand, grass, smoothstep(0.45f, 0.7f, (top + bottom) / 2));
    color = vec3_mix(color, rock, smoothstep(0.85f, 1.1f, top - bottom));
    float variation = 0.85f + 0.3f * noise_random((int)(b.x * 50), (int)(c.z * 50));
    mesh_add_triangle(a, b, c, (struct paint){vec3_scale(color, variation), 0});
}

static struct vec3 mountain_point(int segment, int row)
{
    segment %= MOUNTAIN_SEGMENTS;
    float range = noise_fractal(segment * 14.0f / MOUNTAIN_SEGMENTS, 3, 14, 3);
    float peak = 30 * smoothstep(0.3f, 0.95f, range) * (0.7f + 0.5f * noise_random(segment, row));
    float angle = TAU * (segment + 0.6f * noise_random(row, segment)) / MOUNTAIN_SEGMENTS;
    return vec3_on_circle(angle, 170 + row * 16, peak * row / MOUNTAIN_ROWS - 0.5f);
}

static void add_mountainside(struct vec3 a, struct vec3 b, struct vec3 c)
{
    mesh_add_triangle(a, b, c, (struct paint){{0.13f, 0.16f, 0.22f}, 0});
}

static struct mesh build_grid(int columns, int rows, struct vec3 (*point)(int column, int row),
                              void (*add)(struct vec3 a, struct vec3 b, struct vec3 c))
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            struct vec3 along = point(column + 1, row), across = point(column, row + 1);
            add(point(column, row), across, along);
            add(along, across, point(column + 1, row + 1));
        }
    }
    return mesh_finish();
}

struct mesh terrain_build_island(void)
{
    return build_grid(ISLAND_CELLS, ISLAND_CELLS, island_point, add_ground);
}

struct mesh terrain_build_mountains(void)
{
    return build_grid(MOUNTAIN_SEGMENTS, MOUNTAIN_ROWS, mountain_point, add_mountainside);
}
