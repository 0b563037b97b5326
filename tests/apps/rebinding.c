/* Usage: rebinding CASE. Binds objects again after they have changed. */
#include "tests/apps/lib/app.h"

enum { PROGRAMS = 70, TEXTURE = 7 };

static GLuint new_program(void)
{
    static int made;
    char fragment[200];
    snprintf(fragment, sizeof fragment,
             "uniform sampler2D picture; out vec4 color;"
             "void main() { color = texture(picture, vec2(%d)); }",
             ++made);
    return app_use_fragment(fragment);
}

static void define_texture(GLint format, GLint wrap)
{
    glBindTexture(GL_TEXTURE_2D, TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
}

/* A program's first use records the state of its textures. */
static void rebind_and_draw(void)
{
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D, TEXTURE);
    new_program();
    app_draw();
}

static void textures(void)
{
    struct app app = app_open("glx-compat"), loader = app_with_new_context(&app, true);
    define_texture(GL_RGBA8, GL_MIRRORED_REPEAT);
    rebind_and_draw();
    app_make_current(&loader);
    define_texture(GL_R8, GL_MIRRORED_REPEAT);
    app_make_current(&app);
    rebind_and_draw();
    app_make_current(&loader);
    define_texture(GL_R8, GL_CLAMP_TO_EDGE);
    app_make_current(&app);
    rebind_and_draw();
    glDeleteTextures(1, &(GLuint){TEXTURE});
    rebind_and_draw();
    app_swap(&app);
}

static void draw_with(GLuint program)
{
    glUseProgram(program);
    app_draw();
}

static void programs(void)
{
    struct app app = app_open("glx-core");
    GLuint names[PROGRAMS];
    for (int i = 0; i < PROGRAMS; i++)
        names[i] = new_program();
    for (int i = 0; i < 3 * PROGRAMS; i++)
        draw_with(names[i % PROGRAMS]);
    draw_with(names[0]);
    draw_with(names[1]);

    /* After a failed link GL refuses the bind, so this draw is no switch. */
    GLint linked;
    glAttachShader(names[0], app_shader(GL_FRAGMENT_SHADER, "void main() {}"));
    glLinkProgram(names[0]);
    glGetProgramiv(names[0], GL_LINK_STATUS, &linked);
    CHECK(!linked);
    draw_with(names[0]);

    /* A deleted program lasts while it is bound. */
    glDeleteProgram(names[1]);
    app_draw();
    draw_with(names[2]);
    app_swap(&app);
}

static void draw_from(GLuint texture, int draws)
{
    for (int i = 0; i < draws; i++) {
        glBindTexture(GL_TEXTURE_2D, 0);
        glBindTexture(GL_TEXTURE_2D, texture);
        app_draw();
    }
}

static GLuint new_texture(GLenum format)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, APP_SIZE, APP_SIZE);
    return texture;
}

/* The two textures are alike but for the picture that is copied into one. */
static void pictures(void)
{
    struct app app = app_open("glx-core");
    GLuint plain = new_texture(GL_RGBA8), picture = new_texture(GL_RGBA8);
    new_program();
    for (int frame = 0; frame < 3; frame++) {
        draw_from(picture, 5);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, APP_SIZE, APP_SIZE);
        draw_from(picture, 4);
        draw_from(plain, 6);
        draw_from(picture, 3);
        draw_from(plain, 2);
        app_swap(&app);
    }
}

/* Each frame goes back and forth among the states of the one before, and meets one more. */
static void states(void)
{
    struct app app = app_open("glx-core");
    GLuint textures[] = {new_texture(GL_RGBA8), new_texture(GL_RGBA8), new_texture(GL_R8)};
    new_program();
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 40; i++) {
            glBindTexture(GL_TEXTURE_2D, textures[frame == 1 && i == 30 ? 2 : i % 2]);
            glColorMask(frame != 2 || i != 30, 1, 1, 1);
            app_draw();
            app_draw();
        }
        app_swap(&app);
    }
}

/* Two programs take turns. In the last frame the second meets a state that the first knows. */
static void turns(void)
{
    struct app app = app_open("glx-core");
    GLuint names[] = {new_program(), new_program()};
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 40; i++) {
            glColorMask(frame != 2 || (i != 30 && i != 35), 1, 1, 1);
            glUseProgram(names[(i + 1) % 2]);
            draw_with(names[i % 2]);
            app_draw();
        }
        app_swap(&app);
    }
}

/* Gives a buffer the size that this context last gave it, and that it no longer has. */
static void buffers(void)
{
    struct app app = app_open("glx-compat"), loader = app_with_new_context(&app, true);
    for (volatile int step = 0; step < 4; step++) { /* not unrolled, so it is one call site */
        app_make_current(step == 2 ? &loader : &app);
        if (step == 1)
            glDeleteBuffers(1, &(GLuint){1});
        glBindBuffer(GL_ARRAY_BUFFER, 1);
        glBufferData(GL_ARRAY_BUFFER, step == 2 ? 5000 : 1000, nullptr, GL_STREAM_DRAW);
    }
    app_swap(&app);
}

int main(int count, char **arguments)
{
    return run_case((struct test_case[]){CASE(textures),
                                         CASE(programs),
                                         CASE(pictures),
                                         CASE(states),
                                         CASE(turns),
                                         CASE(buffers),
                                         {0}},
                    count, arguments);
}
