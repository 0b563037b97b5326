/*
 * Usage: passes KIND FRAMES
 * Each frame has every kind of pass, with no debug groups, and a different number of draws in each.
 */
#include "tests/apps/lib/app.h"

enum { WIDTH = 128, HEIGHT = 64, REDUNDANT_BINDS = 120, OPAQUE_DRAWS = 400 };

struct target {
    GLuint framebuffer, texture;
};

static GLuint plain, textured;

static GLuint make_texture(GLenum format, int width, int height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    return texture;
}

static struct target make_target(bool has_color, int width, int height)
{
    struct target target = {};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                           make_texture(GL_DEPTH_COMPONENT24, width, height), 0);
    if (has_color) {
        target.texture = make_texture(GL_RGBA8, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture,
                               0);
    }
    return target;
}

static void draw(int count, GLuint texture, bool depth_test, bool blend)
{
    glUseProgram(texture ? textured : plain);
    glBindTexture(GL_TEXTURE_2D, texture);
    (depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    (blend ? glEnable : glDisable)(GL_BLEND);
    while (count--)
        app_draw();
}

static void begin(GLuint framebuffer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_frame(struct target shadow, struct target scene, struct target copy)
{
    begin(shadow.framebuffer);
    draw(2, 0, true, false);
    begin(scene.framebuffer);
    draw(3, 0, false, false);
    draw(OPAQUE_DRAWS, 0, true, false);
    for (int i = 0; i < REDUNDANT_BINDS; i++)
        glUseProgram(plain);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 5);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.framebuffer);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, scene.framebuffer);
    draw(4, copy.texture, true, false);
    draw(5, 0, true, true);
    begin(0);
    draw(1, scene.texture, false, false);
    draw(6, 0, false, true);
}

int main(int count, char **arguments)
{
    CHECK(count == 3);
    struct app app = app_open_sized(arguments[1], WIDTH, HEIGHT);
    plain = app_use_fragment(app_orange_fragment);
    textured = app_use_fragment("uniform sampler2D picture; out vec4 color;\n"
                                "void main() { color = texture(picture, vec2(0.5)); }");
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glViewport(0, 0, 8, 8);
    struct target shadow = make_target(false, 32, 32), scene = make_target(true, WIDTH, HEIGHT),
                  copy = make_target(true, WIDTH, HEIGHT);
    for (long frame = number_argument(count, arguments, 2, 0); frame--;) {
        draw_frame(shadow, scene, copy);
        app_swap(&app);
    }
    CHECK(glGetError() == GL_NO_ERROR);
    app_close(&app);
    return 0;
}
