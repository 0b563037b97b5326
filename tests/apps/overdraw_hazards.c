/*
 * overdraw_hazards CASE KIND: five frames of something that a second draw could disturb, or that
 * could disturb the count. Prints what the app itself can see: results, pixels, errors, messages.
 */
#include "tests/apps/lib/app.h"

#include <stdint.h>

static GLuint plain;

static GLuint new_buffer(GLenum target, size_t bytes)
{
    static const char zeros[1 << 16];
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, zeros, GL_DYNAMIC_READ);
    return buffer;
}

static GLuint new_target(GLuint name, GLenum color_format, int size)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, color_format, size, size);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint new_framebuffer(void)
{
    GLuint name;
    glGenFramebuffers(1, &name);
    return name;
}

static void draw_layers(int count)
{
    while (count--)
        app_draw();
}

static void print_query(GLuint query)
{
    GLuint result;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
    printf("query %u\n", result);
}

/* Under names that the app never generated, and that the shim may have. */
static void queries(void)
{
    GLint current = -1;
    app_draw();
    glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &current);
    printf("current %d\n", current);
    for (GLuint name = 1; name < 100; name += 3) {
        glBeginQuery(GL_SAMPLES_PASSED, name);
        draw_layers(name == 1 ? 2 : 0);
        glEndQuery(GL_SAMPLES_PASSED);
        print_query(name);
    }
    app_draw();
}

/* The frame's first counted draw is conditional, and is not drawn. */
static void condition(void)
{
    GLuint query;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(query, GL_QUERY_WAIT);
    draw_layers(3);
    glEndConditionalRender();
    app_draw();
}

static void feedback(void)
{
    GLuint program = app_program(app_cover_vertex, app_orange_fragment);
    GLfloat positions[24];
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof positions));
    glBeginTransformFeedback(GL_TRIANGLES);
    app_draw();
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof positions, positions);
    printf("captured %g %g\n", positions[0], positions[12]);
    app_draw();
}

/* A byte longer, so that it is as unknown as one cached by an earlier run. */
static void use_as_binary(GLuint program)
{
    static char binary[1 << 18];
    GLuint loaded = glCreateProgram();
    GLenum format;
    GLsizei size;
    glGetProgramBinary(program, sizeof binary, &size, &format, binary);
    glProgramBinary(loaded, format, binary, size + 1);
    glUseProgram(loaded);
}

static void atomics(void)
{
    GLuint count = 0;
    GLuint counter = app_program(
        app_cover_vertex, "#extension GL_ARB_shader_atomic_counters : require\n"
                          "layout(binding = 0) uniform atomic_uint count; out vec4 color;\n"
                          "void main() { atomicCounterIncrement(count); color = vec4(1); }\n");
    glUseProgram(counter);
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, new_buffer(GL_ATOMIC_COUNTER_BUFFER, 4));
    app_draw();
    use_as_binary(counter);
    app_draw();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetBufferSubData(GL_ATOMIC_COUNTER_BUFFER, 0, 4, &count);
    printf("count %u\n", count);
    use_as_binary(plain);
    app_draw();
}

/* Left set over the swap, when the counts are read back. */
static void odd_state(void)
{
    static const GLenum names[] = {GL_PACK_ROW_LENGTH,      GL_PACK_SKIP_ROWS, GL_BLEND_DST_RGB,
                                   GL_BLEND_EQUATION_ALPHA, GL_RED_SCALE,      GL_READ_BUFFER};
    GLint value;
    glBlendFunc(GL_SRC_ALPHA, GL_CONSTANT_COLOR);
    glBlendFunci(1, GL_ONE, GL_DST_COLOR);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MAX);
    glBlendColor(0.25F, 0.5F, 0.75F, 1);
    glColorMask(false, true, true, false);
    glColorMaski(1, true, false, false, false);
    glEnablei(GL_BLEND, 0);
    draw_layers(2);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    app_draw();
    glDisable(GL_COLOR_LOGIC_OP);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        glGetIntegerv(names[i], &value);
        printf("%#x=%d\n", names[i], value);
    }
    glGetIntegeri_v(GL_BLEND_DST_RGB, 1, &value);
    printf("second buffer %#x %d\n", value, glIsEnabledi(GL_BLEND, 1));
    glPixelStorei(GL_PACK_SKIP_ROWS, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, APP_SIZE + 3);
    glPixelStorei(GL_PACK_SWAP_BYTES, true);
    glPixelTransferf(GL_GREEN_SCALE, 0.5F);
    new_buffer(GL_PIXEL_PACK_BUFFER, 16);
}

/* Each frame takes the next names without generating them. */
static void own_names(void)
{
    static GLuint next = 1;
    app_draw();
    for (int i = 0; i < 4; i++, next++) {
        printf("taken %d %d\n", glIsFramebuffer(next), glIsRenderbuffer(next));
        glBindFramebufferEXT(GL_FRAMEBUFFER, next);
        printf("status %#x\n", glCheckFramebufferStatus(GL_FRAMEBUFFER));
        glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
        app_draw();
    }
}

/* A small reflection, a scene of three layers, a copy of it to the window, and a panel. */
static void pipeline(void)
{
    new_target(new_framebuffer(), GL_RGBA8, APP_SIZE / 4);
    draw_layers(9);
    GLuint scene = new_target(new_framebuffer(), GL_RGBA16F, APP_SIZE);
    draw_layers(3);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, scene);
    glUseProgram(app_program(app_cover_vertex,
                             "uniform sampler2D scene; out vec4 color;\n"
                             "void main() { color = texelFetch(scene, ivec2(0), 0); }\n"));
    app_draw();
    glUseProgram(plain);
    glViewport(0, 0, 10, 10);
    app_draw();
    glViewport(0, 0, APP_SIZE, APP_SIZE);
}

/* A multisampled pre-pass on a slope, then colour only where the depth is equal. */
static void prepass(void)
{
    GLuint images[2];
    glUseProgram(
        app_program("void main() {\n"
                    "    vec2 at = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);\n"
                    "    gl_Position = vec4(at, at.x / 4.0, 1);\n"
                    "}\n",
                    app_orange_fragment));
    glGenRenderbuffers(2, images);
    glEnable(GL_DEPTH_TEST);
    for (int pass = 0; pass < 2; pass++) {
        glBindFramebuffer(GL_FRAMEBUFFER, new_framebuffer());
        glBindRenderbuffer(GL_RENDERBUFFER, images[pass]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, pass ? GL_RGBA8 : GL_DEPTH_COMPONENT24,
                                         APP_SIZE, APP_SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, images[0]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  pass ? images[1] : 0);
        glClear(pass ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
        glDepthFunc(pass ? GL_EQUAL : GL_LESS);
        app_draw();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void deep(void)
{
    glUseProgram(app_program(app_cover_vertex, "uniform float zero; out vec4 color;\n"
                                               "void main() { color = vec4(zero / zero); }\n"));
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 50);
    glUseProgram(plain);
    glViewport(0, 0, 2, 2);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 950);
    glViewport(0, 0, APP_SIZE, APP_SIZE);
}

/* The list leaves a matrix pushed, so it cannot run twice. */
static void legacy(void)
{
    static const GLubyte bits[32] = {0xff, 0, 0, 0, 0xff};
    GLuint list = glGenLists(1);
    GLint raster[4], depth;
    glUseProgram(0);
    glNewList(list, GL_COMPILE);
    glPushMatrix();
    glRectf(-1, -1, 1, 1);
    glEndList();
    glCallList(list);
    glGetIntegerv(GL_MODELVIEW_STACK_DEPTH, &depth);
    glPopMatrix();
    glRectf(-1, -1, 0, 0);
    glWindowPos2i(40, 40);
    glBitmap(8, 2, 0, 0, 9, 0, bits);
    glGetIntegerv(GL_CURRENT_RASTER_POSITION, raster);
    printf("depth %d, raster %d\n", depth, raster[0]);
}

/* Quake's HUD is drawn with the depth test on. */
static void flat_hud(void)
{
    glUseProgram(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glLoadIdentity();
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-1, 1, -1, 1, 1, 3);
    glTranslatef(0, 0, -2.5F);
    glRectf(-3, -3, 3, 3);
    glLoadIdentity();
    glRectf(-1, -1, 0, 0);
}

static void errors(void)
{
    glDrawArrays(GL_TRIANGLES, 0, -1);
    app_draw();
    glBindFramebuffer(GL_FRAMEBUFFER, new_framebuffer());
    app_draw();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static struct app app;

static void close_app(void)
{
    app_close(&app);
}

static void print_message(GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar *message,
                          const void *)
{
    printf("message %#x %s\n", type, message);
}

static void print_pixel(void)
{
    static uint32_t pixels[4 * APP_SIZE];
    GLint buffer;
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    printf("pixel %08x %08x, buffer %d\n", pixels[0], pixels[APP_SIZE + 3], buffer);
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {CASE(queries),
                                             CASE(condition),
                                             CASE(feedback),
                                             CASE(atomics),
                                             CASE(odd_state),
                                             CASE(own_names),
                                             CASE(pipeline),
                                             CASE(prepass),
                                             CASE(deep),
                                             CASE(legacy),
                                             CASE(flat_hud),
                                             CASE(errors),
                                             {0}};
    CHECK(argc == 3);
    app = app_open(argv[2]);
    atexit(close_app); /* runs after the handlers that the driver adds later */
    glDebugMessageCallback(print_message, nullptr);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    plain = app_use_fragment(app_orange_fragment);
    for (int frame = 0; frame < 5; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        glUseProgram(plain);
        run_case(cases, argc, argv);
        print_pixel();
        app_swap(&app);
        printf("error %#x\n", glGetError());
    }
    app_draw(); /* leaves a frame unfinished */
}
