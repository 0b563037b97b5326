#include "shim/shaders/capture.h"

/* Arrays further apart than a relative offset can reach never share a binding. */
enum { MOST_ARRAYS = 32, RELATIVE_REACH = 2048 };

struct array {
    GLint index, buffer, stride, divisor;
    int64_t offset;
};

static GLint array_value(const struct queries *gl, GLuint index, GLenum name)
{
    GLint value = 0;
    gl->GetVertexAttribiv(index, name, &value);
    return value;
}

static struct array read_array(const struct queries *gl, GLint index)
{
    void *pointer = NULL;
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
    struct array array = {
        index, array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
        array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_STRIDE),
        gl_since(gl, 33, 30) ? array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR) : 0,
        (int64_t)(uintptr_t)pointer};
    if (array.buffer && gl_since(gl, 43, 31)) {
        GLuint binding = array_value(gl, index, GL_VERTEX_ATTRIB_BINDING);
        GLint64 start = 0;
        gl->GetInteger64i_v(GL_VERTEX_BINDING_OFFSET, binding, &start);
        array.offset = start + array_value(gl, index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET);
        array.stride = gl_integer_at(gl, GL_VERTEX_BINDING_STRIDE, binding);
    }
    return array;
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

static void add_array(const struct queries *gl, const struct array *array,
                      const struct array *leader, struct buffer *out)
{
    GLuint index = array->index;
    buffer_printf(out, "array %u %d %d %d %d %d %d %d %d %d\n", index,
                  array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_SIZE),
                  array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_TYPE),
                  array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED),
                  gl_since(gl, 30, 30) && array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_INTEGER),
                  array->stride, array->divisor, array->buffer != 0, leader->index,
                  (int)(array->offset - leader->offset));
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
    struct array arrays[MOST_ARRAYS];
    int count = 0, limit = MIN(gl_integer(gl, GL_MAX_VERTEX_ATTRIBS), MOST_ARRAYS);
    for (int index = 0; index < limit; index++) {
        if (array_value(gl, index, GL_VERTEX_ATTRIB_ARRAY_ENABLED))
            arrays[count++] = read_array(gl, index);
        else if (has_own_constant(gl, index))
            buffer_printf(out, "constant %d\n", index);
    }
    for (int i = 0; i < count; i++)
        add_array(gl, &arrays[i], leader_of(&arrays[i], arrays, count), out);
}
