/* flat CASE KIND: draws gradients with no depth buffer, and prints a checksum of each frame. */
#include "tests/apps/lib/app.h"

#include <X11/Xutil.h>

enum { FRAMES = 6, SIZE = 512, UPLOAD_SIZE = 16 };
static struct app app;
static GLuint gradient, textured;

static const char vertex[] = "out vec4 place;\n"
                             "void main() {\n"
                             "    int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;\n"
                             "    if (gl_VertexID == 3 || gl_VertexID == 4) corner = 3 - corner;\n"
                             "    place = vec4(corner & 1, corner >> 1, 0.3, 0.5);\n"
                             "    gl_Position = vec4(place.xy * 2.0 - 1.0, 0, 1);\n"
                             "}\n";

static void draw_rectangle(GLuint program)
{
    glUseProgram(program);
    glDrawArrays(GL_TRIANGLES, 0, 6);
}

static void print_checksum(const uint32_t *pixels)
{
    uint32_t sum = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        sum = sum * 31 + (pixels[i] & 0xffffff);
    printf("%08x\n", sum);
}

static void show(void)
{
    app_swap(&app);
    XImage *image = XGetImage(app.display, app.window, 0, 0, SIZE, SIZE, AllPlanes, ZPixmap);
    CHECK(image && image->bits_per_pixel == 32);
    print_checksum((const uint32_t *)image->data);
    XDestroyImage(image);
}

static void upload(void)
{
    static const uint32_t texels[UPLOAD_SIZE * UPLOAD_SIZE];
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, UPLOAD_SIZE, UPLOAD_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels);
}

static void swapped(void)
{
    draw_rectangle(gradient);
    show();
}

/* The triangle takes its tiles off the quicker path, unless a flush comes before it. */
static void two_passes(void)
{
    draw_rectangle(gradient);
    glEnable(GL_BLEND);
    app_draw();
    glDisable(GL_BLEND);
    show();
}

static void flush_in_first_pass(void)
{
    draw_rectangle(gradient);
    glFlush();
    two_passes();
}

static void idle_texture_uploaded(void)
{
    draw_rectangle(gradient);
    upload();
    show();
}

static void busy_texture_uploaded(void)
{
    glEnable(GL_BLEND);
    for (int layer = 0; layer < 20; layer++)
        draw_rectangle(textured);
    upload();
    show();
}

static void read_back(void)
{
    static uint32_t pixels[SIZE * SIZE];
    draw_rectangle(gradient);
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    print_checksum(pixels);
    swapped();
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {CASE(swapped),
                                             CASE(two_passes),
                                             CASE(flush_in_first_pass),
                                             CASE(idle_texture_uploaded),
                                             CASE(busy_texture_uploaded),
                                             CASE(read_back),
                                             {0}};
    CHECK(argc > 2);
    app = app_open_sized(argv[2], SIZE, SIZE);
    /* Other tests may cover the window. */
    XChangeWindowAttributes(app.display, app.window, CWBackingStore,
                            &(XSetWindowAttributes){.backing_store = Always});
    app_use_fragment(app_orange_fragment);
    gradient = app_program(vertex, "in vec4 place; out vec4 color; void main() { color = place; }");
    textured = app_program(vertex, "in vec4 place; out vec4 color; uniform sampler2D image;"
                                   "void main() { color = texture(image, place.xy); }");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, UPLOAD_SIZE, UPLOAD_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    upload();
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (int frame = 0; frame < FRAMES; frame++)
        run_case(cases, argc, argv);
    CHECK(!glGetError());
    app_close(&app);
    return 0;
}
