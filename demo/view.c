#include "demo/view.h"

#include "demo/island.h"
#include "demo/terrain.h"

#include <GL/glew.h>
#include <math.h>

// The View block of common.any.glsl. In std140 a float fills the gap after each vec3.
struct view_block {
    struct mat4 camera_matrix, sun_matrix;
    struct vec3 eye;
    float seconds;
    struct vec3 right;
    float darkness;
    struct vec3 up;
    float terrain_extent;
    struct vec3 forward;
    float pixel_width;
    struct vec3 lantern;
    float pixel_height;
    struct {
        struct vec3 value;
        float padding;
    } sun_direction, sun_color, zenith, horizon, ambient, cloud;
};

static GLuint buffer;
static float view_width, view_height;

void view_init(int width, int height)
{
    view_width = width;
    view_height = height;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, VIEW_BINDING, buffer);
}

void view_update(const struct moment *moment, float bearing)
{
    static const struct vec3 focus = {1, 3.4f, 0};
    const struct scene *scene = moment->scene;
    float angle = scene->camera_angle + bearing + 0.22f * sinf(0.3f * moment->seconds);
    struct basis camera =
        basis_look_at(vec3_on_circle(angle, scene->camera_distance, scene->camera_height), focus);
    struct basis sun = basis_look_at(focus, vec3_subtract(focus, scene->sun_direction));
    float extent_y = 0.36f, extent_x = extent_y * view_width / view_height;

    struct view_block block = {
        .camera_matrix = mat4_perspective(&camera, extent_x, extent_y, 2, 3000),
        .sun_matrix = mat4_orthographic(&sun, 19, 14, 60),
        .eye = camera.origin,
        .right = vec3_scale(camera.right, extent_x),
        .up = vec3_scale(camera.up, extent_y),
        .forward = camera.forward,
        .lantern = island_lantern(),
        .seconds = moment->seconds,
        .darkness = scene->darkness,
        .terrain_extent = TERRAIN_EXTENT,
        .pixel_width = 1 / view_width,
        .pixel_height = 1 / view_height,
        .sun_direction.value = vec3_normalize(scene->sun_direction),
        .sun_color.value = scene->sun_color,
        .zenith.value = scene->zenith,
        .horizon.value = scene->horizon,
        .ambient.value = scene->ambient,
        .cloud.value = scene->cloud,
    };
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
