#include "analyzer/warm/replay.h"
#include "format/recipes.h"

/* Mesa lays out a vertex array's attributes in another way once it has had this many changes. */
enum { ARRAY_CHANGES = 8 };
enum { MOST_VERTICES = 32, LONGEST_STRIDE = 2048, ARRAY_BYTES = 1 << 17 };
enum { INDEX, SIZE, TYPE, NORMALIZED, INTEGER, STRIDE, DIVISOR, IN_BUFFER, LEADER, OFFSET };

struct arrays {
    GLuint buffers[ARRAY_LIMIT]; /* by leader */
    char *client_memory;
};

static GLuint buffer_of(struct arrays *arrays, int leader)
{
    GLuint *buffer = &arrays->buffers[leader];
    if (!*buffer) {
        gl.GenBuffers(1, buffer);
        gl.BindBuffer(GL_ARRAY_BUFFER, *buffer);
        gl.BufferData(GL_ARRAY_BUFFER, ARRAY_BYTES, arrays->client_memory, GL_STATIC_DRAW);
    }
    return *buffer;
}

/* For texture coordinates it also selects their unit. */
static void enable_array(int index, bool on)
{
    static const GLenum built_ins[] = {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY,
                                       GL_TEXTURE_COORD_ARRAY};
    if (index >= ARRAY_TEXTURE_COORDS)
        gl.ClientActiveTexture(GL_TEXTURE0 + (GLenum)index - ARRAY_TEXTURE_COORDS);
    if (index >= ARRAY_VERTEX)
        (on ? gl.EnableClientState
            : gl.DisableClientState)(built_ins[MIN(index, ARRAY_TEXTURE_COORDS) - ARRAY_VERTEX]);
    else
        (on ? gl.EnableVertexAttribArray : gl.DisableVertexAttribArray)(index);
}

static void point_array(const int *v, int stride, const void *pointer)
{
    if (v[INDEX] == ARRAY_VERTEX)
        gl.VertexPointer(v[SIZE], v[TYPE], stride, pointer);
    else if (v[INDEX] == ARRAY_NORMAL)
        gl.NormalPointer(v[TYPE], stride, pointer);
    else if (v[INDEX] == ARRAY_COLOR)
        gl.ColorPointer(v[SIZE], v[TYPE], stride, pointer);
    else if (v[INDEX] >= ARRAY_TEXTURE_COORDS)
        gl.TexCoordPointer(v[SIZE], v[TYPE], stride, pointer);
    else if (v[INTEGER])
        gl.VertexAttribIPointer(v[INDEX], v[SIZE], v[TYPE], stride, pointer);
    else
        gl.VertexAttribPointer(v[INDEX], v[SIZE], v[TYPE], v[NORMALIZED], stride, pointer);
}

static void set_array(struct arrays *arrays, const int *v, size_t shift)
{
    int leader = CLAMP(v[LEADER], 0, ARRAY_LIMIT - 1), stride = CLAMP(v[STRIDE], 0, LONGEST_STRIDE);
    size_t offset = CLAMP(v[OFFSET], 0, LONGEST_STRIDE) + shift;
    const void *pointer = v[IN_BUFFER]
                              ? GSIZE_TO_POINTER(offset)
                              : arrays->client_memory + (size_t)leader * ARRAY_BYTES + offset;
    gl.BindBuffer(GL_ARRAY_BUFFER, v[IN_BUFFER] ? buffer_of(arrays, leader) : 0);
    enable_array(v[INDEX], true);
    point_array(v, stride, pointer);
    if (v[INDEX] < ARRAY_VERTEX)
        gl.VertexAttribDivisor(v[INDEX], v[DIVISOR]);
}

static void set_arrays(const struct drawing *drawing, struct arrays *arrays, size_t shift)
{
    struct setting_line line;
    for (struct text rest = drawing->settings; setting_next(&rest, &line);) {
        if (text_is(line.word, "array"))
            set_array(arrays, line.values, shift);
        else if (text_is(line.word, "constant"))
            gl.VertexAttrib4f(line.values[INDEX], 1, 1, 1, 1);
    }
}

static bool uses_client_memory(struct text settings)
{
    for (struct setting_line line; setting_next(&settings, &line);)
        if (text_is(line.word, "array") && !line.values[IN_BUFFER])
            return true;
    return false;
}

static void reset_attributes(struct text settings)
{
    for (struct setting_line line; setting_next(&settings, &line);) {
        if (text_is(line.word, "array"))
            enable_array(line.values[INDEX], false);
        else if (text_is(line.word, "constant"))
            gl.VertexAttrib1f(line.values[INDEX], 0);
    }
}

/* Leaves only the error of the last draw. */
void replay_vertices_and_draw(const struct drawing *drawing, GLenum mode)
{
    g_autofree char *memory = g_malloc0((size_t)ARRAY_LIMIT * ARRAY_BYTES);
    struct arrays arrays = {.client_memory = memory};
    GLuint vertex_array = 0;
    if (!uses_client_memory(drawing->settings))
        gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    for (size_t change = 1; drawing->reused_vertex_array && change <= ARRAY_CHANGES; change++) {
        set_arrays(drawing, &arrays, change * 16);
        gl.DrawArrays(mode, 0, 0);
    }
    set_arrays(drawing, &arrays, 0);
    gl_take_error();
    gl.DrawArrays(mode, 0, MOST_VERTICES);
    reset_attributes(drawing->settings);
    gl.DeleteVertexArrays(1, &vertex_array);
    gl.DeleteBuffers(ARRAY_LIMIT, arrays.buffers);
}
