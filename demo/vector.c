#include "demo/vector.h"

#include <math.h>

float saturate(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

float smoothstep(float from, float to, float value)
{
    float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static float dot(struct vec3 a, struct vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

struct vec3 vec3_add(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

struct vec3 vec3_subtract(struct vec3 a, struct vec3 b)
{
    return vec3_add(a, vec3_scale(b, -1));
}

struct vec3 vec3_scale(struct vec3 v, float factor)
{
    return (struct vec3){v.x * factor, v.y * factor, v.z * factor};
}

struct vec3 vec3_mix(struct vec3 from, struct vec3 to, float amount)
{
    return vec3_add(from, vec3_scale(vec3_subtract(to, from), amount));
}

struct vec3 vec3_cross(struct vec3 a, struct vec3 b)
{
    return (struct vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct vec3 vec3_normalize(struct vec3 v)
{
    return vec3_scale(v, 1 / sqrtf(dot(v, v)));
}

struct vec3 vec3_on_circle(float angle, float radius, float y)
{
    return (struct vec3){sinf(angle) * radius, y, cosf(angle) * radius};
}

struct basis basis_look_at(struct vec3 origin, struct vec3 target)
{
    struct vec3 forward = vec3_normalize(vec3_subtract(target, origin));
    struct vec3 right = vec3_normalize(vec3_cross(forward, (struct vec3){0, 1, 0}));
    return (struct basis){origin, right, vec3_cross(right, forward), forward};
}

// Makes `row` yield a point's distance from `origin` along `axis`, times `scale`.
static void set_row(struct mat4 *matrix, int row, struct vec3 origin, struct vec3 axis, float scale)
{
    matrix->columns[0][row] = axis.x * scale;
    matrix->columns[1][row] = axis.y * scale;
    matrix->columns[2][row] = axis.z * scale;
    matrix->columns[3][row] = -dot(axis, origin) * scale;
}

struct mat4 mat4_orthographic(const struct basis *eye, float extent_x, float extent_y,
                              float extent_z)
{
    struct mat4 matrix = {.columns[3][3] = 1};
    set_row(&matrix, 0, eye->origin, eye->right, 1 / extent_x);
    set_row(&matrix, 1, eye->origin, eye->up, 1 / extent_y);
    set_row(&matrix, 2, eye->origin, eye->forward, 1 / extent_z);
    return matrix;
}

struct mat4 mat4_perspective(const struct basis *eye, float extent_x, float extent_y, float near,
                             float far)
{
    struct mat4 matrix = mat4_orthographic(eye, extent_x, extent_y, (far - near) / (far + near));
    matrix.columns[3][2] -= 2 * far * near / (far - near);
    set_row(&matrix, 3, eye->origin, eye->forward, 1);
    return matrix;
}
