/*
 * recovery asks|silent FRAMES: each frame is the passes "world" and "overlay". When a swap fails it
 * makes a new context, after printing the reset status if it asks.
 */
#include "tests/fake/app.h"

static void draw_pass(const char *name)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
    glDrawArrays(GL_POINTS, 0, 1);
    glPopDebugGroup();
}

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    struct fake_app app = fake_open();
    for (long frame = 0; frame < number_argument(argc, argv, 2, 0); frame++) {
        draw_pass("world");
        draw_pass("overlay");
        if (eglSwapBuffers(app.display, app.surface))
            continue;
        if (strcmp(argv[1], "asks") == 0)
            printf("status %#x\n", glGetGraphicsResetStatus());
        CHECK(eglMakeCurrent(app.display, nullptr, nullptr, nullptr));
        CHECK(eglDestroyContext(app.display, app.context));
        app.context = eglCreateContext(app.display, nullptr, nullptr, nullptr);
        CHECK(eglMakeCurrent(app.display, app.surface, app.surface, app.context));
    }
    fake_close(&app);
    return 0;
}
