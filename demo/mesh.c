#include "demo/mesh.h"

#include <GL/glew.h>
#include <assert.h>
#include <stddef.h>

enum { MAX_VERTICES = 16384 };

struct vertex {
    struct vec3 position, normal;
    struct paint paint;
};

static struct vertex vertices[MAX_VERTICES];
static int vertex_count, finished_count;
static GLuint vertex_array, empty_vertex_array;

void mesh_add_triangle(struct vec3 a, struct vec3 b, struct vec3 c, struct paint paint)
{
    assert(vertex_count + 3 <= MAX_VERTICES);
    struct vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)));
    const struct vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        vertices[vertex_count++] = (struct vertex){corners[i], normal, paint};
}

static struct vec3 ring_point(struct vec3 base, const struct ring *ring, int side, int sides)
{
    return vec3_add(base, vec3_on_circle(TAU * (side + 0.5f) / sides, ring->radius, ring->y));
}

void mesh_add_lathe(struct vec3 base, int sides, const struct ring *rings)
{
    for (const struct ring *low = rings, *high = rings + 1; low->paint; low = high++) {
        for (int side = 0; side < sides; side++) {
            struct vec3 low_left = ring_point(base, low, side, sides);
            struct vec3 high_right = ring_point(base, high, side + 1, sides);
            if (low->radius > 0)
                mesh_add_triangle(low_left, ring_point(base, low, side + 1, sides), high_right,
                                  *low->paint);
            if (high->radius > 0)
                mesh_add_triangle(low_left, high_right, ring_point(base, high, side, sides),
                                  *low->paint);
        }
    }
}

struct mesh mesh_finish(void)
{
    struct mesh mesh = {finished_count, vertex_count - finished_count};
    finished_count = vertex_count;
    return mesh;
}

static void describe_attribute(GLuint location, int floats, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(struct vertex),
                          (void *)offset);
}

void mesh_upload(void)
{
    glGenVertexArrays(1, &empty_vertex_array);
    glGenVertexArrays(1, &vertex_array);
    mesh_bind();

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof *vertices, vertices, GL_STATIC_DRAW);
    describe_attribute(0, 3, offsetof(struct vertex, position));
    describe_attribute(1, 3, offsetof(struct vertex, normal));
    describe_attribute(2, 4, offsetof(struct vertex, paint));
}

void mesh_bind(void)
{
    glBindVertexArray(vertex_array);
}

void mesh_bind_empty(void)
{
    glBindVertexArray(empty_vertex_array);
}
