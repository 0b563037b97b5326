/*
 * overdraw_scenes KIND TARGET STYLE SEED [MATERIALS]: draws a new random scene in each of five
 * frames, counts its fragments in software, and prints the counts and a hash of the pixels as a
 * line of JSON. TARGET is window, off-screen or msaa. STYLE is shaders, immediate or lists.
 */
#include "tests/apps/lib/app.h"

#include <stdint.h>

enum { WIDTH = 96, HEIGHT = 64, FRAMES = 5, SHAPES = 40, STRIDE_X = 5, STRIDE_Y = 3 };
enum { OPAQUE, TRANSPARENT, UI, LAYERS };

/* A rectangle, or half of one. A width and height with an odd sum keep pixel centres off its edges.
 */
struct shape {
    int x, y, width, height, depth, instances, scissor[4], stencil_value;
    bool triangle, holes, blend, depth_test, depth_write, color_write, clears_stencil;
    GLenum depth_func, stencil_func, stencil_op;
};

static struct pixel {
    int depth, stencil, counts[LAYERS];
} pixels[HEIGHT][WIDTH];

static uint32_t first_seed, seed;
static bool has_depth_tested;
static GLuint programs[2]; /* without holes, and with */

static int below(int limit)
{
    seed = seed * 1664525 + 1013904223;
    return (int)((seed >> 8) % limit);
}

/* A driver compiles each mix of state, so a run has only a few of them. */
static struct shape random_material(void)
{
    static const GLenum depth_funcs[] = {GL_LESS, GL_LEQUAL, GL_LEQUAL, GL_GEQUAL, GL_EQUAL};
    static const GLenum stencil_funcs[] = {GL_ALWAYS, GL_ALWAYS, GL_EQUAL, GL_NOTEQUAL};
    static const GLenum stencil_ops[] = {GL_KEEP, GL_INCR, GL_REPLACE};
    struct shape shape = {.scissor = {0, 0, WIDTH, HEIGHT}};
    shape.holes = !below(3);
    shape.blend = !below(3);
    shape.depth_test = below(6);
    shape.depth_write = below(3);
    shape.color_write = below(8);
    shape.depth_func = depth_funcs[below(5)];
    shape.stencil_func = stencil_funcs[below(4)];
    shape.stencil_op = stencil_ops[below(3)];
    return shape;
}

static struct shape random_shape(int materials)
{
    int material = below(materials);
    uint32_t later = seed;
    seed = (first_seed * 1000 + material) * 2654435761U;
    struct shape shape = random_material();
    seed = later;
    shape.x = below(WIDTH) - 20;
    shape.y = below(HEIGHT) - 20;
    shape.width = 2 + 2 * below(35);
    shape.height = 1 + 2 * below(25);
    shape.depth = 1 + below(7);
    shape.instances = 1 + below(3);
    shape.stencil_value = below(3);
    shape.triangle = below(2);
    shape.clears_stencil = !below(12);
    for (int i = below(4) ? 4 : 0; i < 4; i++)
        shape.scissor[i] = below(i < 2 ? 30 : 70);
    return shape;
}

static bool passes(GLenum func, int value, int stored)
{
    return (func - GL_NEVER) & (value < stored ? 1 : value == stored ? 2 : 4);
}

static bool in_scissor(const struct shape *shape, int x, int y)
{
    const int *box = shape->scissor;
    return x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3];
}

static bool covers(const struct shape *shape, int instance, int x, int y)
{
    int u = x - shape->x - instance * STRIDE_X, v = y - shape->y - instance * STRIDE_Y;
    return u >= 0 && v >= 0 && u < shape->width && v < shape->height &&
           (!shape->triangle || (2 * u + 1) * shape->height + (2 * v + 1) * shape->width <
                                    2 * shape->width * shape->height) &&
           in_scissor(shape, x, y) && !(shape->holes && (x + y) % 3 == 0);
}

static void count_fragment(const struct shape *shape, struct pixel *pixel, int layer)
{
    if (!passes(shape->stencil_func, shape->stencil_value, pixel->stencil) ||
        (shape->depth_test && !passes(shape->depth_func, shape->depth, pixel->depth)))
        return;
    if (shape->stencil_op != GL_KEEP)
        pixel->stencil = shape->stencil_op == GL_INCR ? pixel->stencil + 1 : shape->stencil_value;
    if (shape->depth_test && shape->depth_write)
        pixel->depth = shape->depth;
    pixel->counts[layer] += shape->color_write;
}

static void count_shape(const struct shape *shape)
{
    int layer = !shape->blend ? OPAQUE : shape->depth_test || !has_depth_tested ? TRANSPARENT : UI;
    has_depth_tested |= shape->depth_test && shape->color_write;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (shape->clears_stencil && in_scissor(shape, x, y))
                pixels[y][x].stencil = 0;
            for (int instance = 0; instance < shape->instances; instance++)
                if (covers(shape, instance, x, y))
                    count_fragment(shape, &pixels[y][x], layer);
        }
    }
}

static void set_tests(const struct shape *shape)
{
    bool color = shape->color_write;
    glScissor(shape->scissor[0], shape->scissor[1], shape->scissor[2], shape->scissor[3]);
    if (shape->clears_stencil)
        glClear(GL_STENCIL_BUFFER_BIT);
    (shape->depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(shape->depth_func);
    glDepthMask(shape->depth_write);
    glStencilFunc(shape->stencil_func, shape->stencil_value, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, shape->stencil_op);
    glColorMask(color, color, color, color);
}

static void set_blend(const struct shape *shape)
{
    (shape->blend ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_with_shaders(const struct shape *shape)
{
    GLuint program = programs[shape->holes];
    set_blend(shape);
    glUseProgram(program);
    glUniform4i(glGetUniformLocation(program, "box"), shape->x, shape->y, shape->width,
                shape->height);
    glUniform1f(glGetUniformLocation(program, "depth"), (float)shape->depth / 8);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, shape->triangle ? 3 : 4, shape->instances);
}

/* The first vertices take the colour that the last shape left. */
static void emit_vertices(const struct shape *shape, int instances)
{
    static const int corners[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    glBegin(GL_TRIANGLES);
    for (int instance = 0; instance < instances; instance++) {
        for (int i = 0; i < (shape->triangle ? 3 : 6); i++) {
            if (i == 2)
                glColor4f((float)shape->depth / 8, (float)shape->width / 70, (float)instance, 0.7F);
            glVertex3f((float)(shape->x + corners[i][0] * shape->width + instance * STRIDE_X),
                       (float)(shape->y + corners[i][1] * shape->height + instance * STRIDE_Y),
                       (float)shape->depth / 8);
        }
    }
    glEnd();
}

static void draw_immediate(const struct shape *shape)
{
    set_blend(shape);
    glUseProgram(shape->holes ? programs[1] : 0);
    emit_vertices(shape, shape->instances);
}

/* As a font's lists do, each moves the matrix on for the next. */
static void draw_with_lists(const struct shape *shape)
{
    GLuint list = glGenLists(2);
    glNewList(list, GL_COMPILE);
    set_blend(shape);
    glCallList(list + 1);
    glDisable(GL_BLEND);
    glTranslatef(STRIDE_X, STRIDE_Y, 0);
    glEndList();
    glNewList(list + 1, GL_COMPILE);
    emit_vertices(shape, 1);
    glEndList();
    glUseProgram(shape->holes ? programs[1] : 0);
    glLoadIdentity();
    glCallList(list);
    glListBase(list);
    glCallLists(shape->instances - 1, GL_UNSIGNED_BYTE, "\0\0");
    glDeleteLists(list, 2);
}

static void make_programs(bool legacy)
{
    static const char vertex[] =
        "uniform ivec4 box; uniform float depth;\n"
        "void main() {\n"
        "    ivec2 at = box.xy + box.zw * ivec2(gl_VertexID & 1, gl_VertexID >> 1)\n"
        "        + gl_InstanceID * ivec2(5, 3);\n"
        "    gl_Position = vec4(vec3(vec2(at) / vec2(96, 64), depth) * 2.0 - 1.0, 1);\n"
        "}\n";
    static const char holes[] = "out vec4 color;\n"
                                "void main() {\n"
                                "    if ((int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 3 == 0)\n"
                                "        discard;\n"
                                "    color = vec4(gl_FragCoord.zz, 1, 0.4);\n"
                                "}\n";
    if (legacy) {
        programs[1] = glCreateProgram();
        glAttachShader(programs[1], app_shader(GL_FRAGMENT_SHADER, holes));
        glLinkProgram(programs[1]);
        glMatrixMode(GL_PROJECTION);
        glOrtho(0, WIDTH, 0, HEIGHT, 0, -1);
        glMatrixMode(GL_MODELVIEW);
        return;
    }
    app_use_fragment(app_orange_fragment);
    programs[0] = app_program(vertex, app_orange_fragment);
    programs[1] = app_program(vertex, holes);
}

static GLuint make_target(int samples)
{
    GLuint framebuffer, images[2];
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, images);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, images[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                         i ? GL_DEPTH24_STENCIL8 : GL_RGBA8, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, images[i]);
    }
    CHECK(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
    return framebuffer;
}

static void clear_all(void)
{
    glScissor(0, 0, WIDTH, HEIGHT);
    glColorMask(true, true, true, true);
    glDepthMask(true);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    has_depth_tested = false;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = (struct pixel){.depth = 8};
}

static uint32_t hash_of_pixels(GLenum format, GLenum type)
{
    static uint32_t values[WIDTH * HEIGHT];
    uint32_t hash = 0;
    glReadPixels(0, 0, WIDTH, HEIGHT, format, type, values);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        hash = hash * 16777619 + values[i];
    return hash;
}

static void print_counts(int frame, uint32_t hash)
{
    int totals[LAYERS] = {}, most = 0, over_3 = 0, over_5 = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int *counts = pixels[i / WIDTH][i % WIDTH].counts;
        int scene = counts[OPAQUE] + counts[TRANSPARENT];
        for (int layer = 0; layer < LAYERS; layer++)
            totals[layer] += counts[layer];
        most = scene > most ? scene : most;
        over_3 += scene > 3;
        over_5 += scene > 5;
    }
    printf("{\"counts\":[%d,%d,%d,%d,%d,%d,%d],\"hash\":%u}\n", frame, totals[OPAQUE],
           totals[TRANSPARENT], totals[UI], most, over_3, over_5, hash);
}

int main(int argc, char **argv)
{
    CHECK(argc >= 5);
    struct app app = app_open_sized(argv[1], WIDTH, HEIGHT);
    GLuint target = strcmp(argv[2], "window") ? make_target(strcmp(argv[2], "msaa") ? 0 : 4) : 0;
    void (*draw)(const struct shape *) = !strcmp(argv[3], "lists")       ? draw_with_lists
                                         : !strcmp(argv[3], "immediate") ? draw_immediate
                                                                         : draw_with_shaders;
    seed = first_seed = strtoul(argv[4], nullptr, 10);
    make_programs(draw != draw_with_shaders);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_STENCIL_TEST);
    for (int frame = 0; frame < FRAMES; frame++) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        clear_all();
        for (int i = 0; i < SHAPES; i++) {
            struct shape shape = random_shape((int)number_argument(argc, argv, 5, 8));
            count_shape(&shape);
            set_tests(&shape);
            draw(&shape);
        }
        glScissor(0, 0, WIDTH, HEIGHT);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        if (target)
            glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
                              GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT,
                              GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        print_counts(frame,
                     hash_of_pixels(GL_RGBA, GL_UNSIGNED_BYTE) +
                         (app.gles ? 0 : hash_of_pixels(GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8)));
        app_swap(&app);
        CHECK(glGetError() == GL_NO_ERROR);
    }
    app_close(&app);
}
