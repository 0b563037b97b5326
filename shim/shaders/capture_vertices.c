#include "format/recipes.h"
#include "shim/shaders/capture.h"

/* Arrays further apart than a relative offset can reach never share a binding. */
enum { RELATIVE_REACH = 2048 };

struct array {
    GLint index, size, type, normalized, integer, stride, divisor, buffer;
    int64_t offset;
};

/* In the order of their numbers. Normals have no size to ask for. */
static const struct built_in {
    GLenum enabled, size, type, stride, buffer, pointer;
} built_ins[] = {
#define BUILT_IN(name, size) \
    {name, size, name##_TYPE, name##_STRIDE, name##_BUFFER_BINDING, name##_POINTER}
    BUILT_IN(GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE),
    BUILT_IN(GL_NORMAL_ARRAY, 0),
    BUILT_IN(GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE),
    BUILT_IN(GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE),
#undef BUILT_IN
};

static GLint array_value(const struct queries *gl, GLuint index, GLenum name)
{
    GLint value = 0;
    gl->GetVertexAttribiv(index, name, &value);
    return value;
}

static struct array read_array(const struct queries *gl, GLint index)
{
    void *pointer = nullptr;
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
    struct array array = {
        .index = index,
        .size = array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_SIZE),
        .type = array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_TYPE),
        .normalized = array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED),
        .integer = gl_since(gl, 30, 30) && array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_INTEGER),
        .stride = array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_STRIDE),
        .divisor =
            gl_since(gl, 33, 30) ? array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR) : 0,
        .buffer = array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
        .offset = (int64_t)(uintptr_t)pointer,
    };
    if (array.buffer && gl_since(gl, 43, 31)) {
        GLuint binding = array_value(gl, index, GL_VERTEX_ATTRIB_BINDING);
        GLint64 start = 0;
        gl->GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &start);
        array.offset = start + array_value(gl, index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
        array.stride = gl_integer_at(gl, GL_VERTEX_BINDING_STRIDE, binding);
    }
    return array;
}

/* Returns how many are enabled. */
static int read_built_ins(const struct queries *gl, struct array *arrays)
{
    int count = 0, active = gl_integer(gl, GL_CLIENT_ACTIVE_TEXTURE);
    int limit = MIN(ARRAY_TEXTURE_COORDS + gl_integer(gl, GL_MAX_TEXTURE_COORDS), ARRAY_LIMIT);
    for (int index = ARRAY_VERTEX; index < limit; index++) {
        const struct built_in *names = &built_ins[MIN(index, ARRAY_TEXTURE_COORDS) - ARRAY_VERTEX];
        void *pointer = nullptr;
        if (index >= ARRAY_TEXTURE_COORDS)
            gl->ClientActiveTexture(GL_TEXTURE0 + index - ARRAY_TEXTURE_COORDS);
        if (!gl->IsEnabled(names->enabled))
            continue;
        gl->GetPointerv(names->pointer, &pointer);
        arrays[count++] = (struct array){index,
                                         names->size ? gl_integer(gl, names->size) : 3,
                                         gl_integer(gl, names->type),
                                         .stride = gl_integer(gl, names->stride),
                                         .buffer = gl_integer(gl, names->buffer),
                                         .offset = (int64_t)(uintptr_t)pointer};
    }
    gl->ClientActiveTexture(active);
    return count;
}

/* The first array in memory of those that may share a binding with this one. */
static const struct array *leader_of(const struct array *array, const struct array *arrays,
                                     int count)
{
    const struct array *leader = array;
    /* Client arrays are taken together only when they are interleaved. */
    int64_t reach = array->buffer ? RELATIVE_REACH : array->stride;
    for (const struct array *other = arrays + count; other-- > arrays;)
        if (other->buffer == array->buffer && other->stride == array->stride &&
            other->offset <= leader->offset && array->offset - other->offset < reach)
            leader = other;
    return leader;
}

static void add_array(const struct array *array, const struct array *leader, struct buffer *out)
{
    buffer_printf(out, "array %d %d %d %d %d %d %d %d %d %d\n", array->index, array->size,
                  array->type, array->normalized, array->integer, array->stride, array->divisor,
                  array->buffer != 0, leader->index, (int)(array->offset - leader->offset));
}

static bool has_own_constant(const struct queries *gl, GLuint index)
{
    GLfloat value[4] = {0, 0, 0, 1};
    /* Outside core and GLES, attribute 0 has no current value. */
    if (index || gl->api->es)
        gl->GetVertexAttribfv(index, GL_CURRENT_VERTEX_ATTRIB, value);
    return value[0] != 0 || value[1] != 0 || value[2] != 0 || value[3] != 1;
}

void capture_vertices(const struct queries *gl, struct buffer *out)
{
    /* The draw was an error, and so would the queries be. */
    if (gl->api->core && !gl_integer(gl, GL_VERTEX_ARRAY_BINDING))
        return;
    struct array arrays[ARRAY_LIMIT];
    int count = gl_is_compatible(gl) ? read_built_ins(gl, arrays) : 0;
    int limit = MIN(gl_integer(gl, GL_MAX_VERTEX_ATTRIBS), ARRAY_VERTEX);
    for (int index = 0; index < limit; index++) {
        if (array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
            arrays[count++] = read_array(gl, index);
        else if (has_own_constant(gl, index))
            buffer_printf(out, "constant %d\n", index);
    }
    for (int i = 0; i < count; i++)
        add_array(&arrays[i], leader_of(&arrays[i], arrays, count), out);
}
