/* Usage: rebinding textures|programs. Binds objects again after they have changed. */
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
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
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

int main(int count, char **arguments)
{
    return run_case((struct test_case[]){CASE(textures), CASE(programs), {0}}, count, arguments);
}
