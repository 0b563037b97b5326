// The little linear algebra that the scene needs.
#ifndef DEMO_VECTOR_H
#define DEMO_VECTOR_H

static constexpr float TAU = 6.2831853f;

struct vec3 {
    float x, y, z;
};

// Column-major, as GL reads it.
struct mat4 {
    float columns[4][4];
};

// An orthonormal frame of reference.
struct basis {
    struct vec3 origin, right, up, forward;
};

float saturate(float value);
float smoothstep(float from, float to, float value);
float mix(float from, float to, float amount);

struct vec3 vec3_add(struct vec3 a, struct vec3 b);
struct vec3 vec3_subtract(struct vec3 a, struct vec3 b);
struct vec3 vec3_scale(struct vec3 v, float factor);
struct vec3 vec3_mix(struct vec3 from, struct vec3 to, float amount);
struct vec3 vec3_cross(struct vec3 a, struct vec3 b);
struct vec3 vec3_normalize(struct vec3 v);

// A point on a circle around the y axis. Angle 0 is towards +z.
struct vec3 vec3_on_circle(float angle, float radius, float y);

struct basis basis_look_at(struct vec3 origin, struct vec3 target);

// World to clip space. The extents are half the view's size: at distance 1 for a perspective.
struct mat4 mat4_perspective(const struct basis *eye, float extent_x, float extent_y, float near,
                             float far);
struct mat4 mat4_orthographic(const struct basis *eye, float extent_x, float extent_y,
                              float extent_z);

#endif
