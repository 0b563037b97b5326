/*
 * frames gl|gles FRAMES [SLEEP_US]: each frame is two draws of one vertex with a sleep between.
 * Prints how often it saw the disjoint flag, and how many swaps failed.
 */
#include "tests/fake/app.h"

enum { GL_GPU_DISJOINT_EXT = 0x8FBB };

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    bool gles = strcmp(argv[1], "gles") == 0;
    long frames = number_argument(argc, argv, 2, 0), sleep_us = number_argument(argc, argv, 3, 0);
    eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    struct fake_app app = fake_open();
    bool has_disjoint = strstr((const char *)glGetString(GL_EXTENSIONS), "disjoint");
    int disjoint = 0, failed = 0;
    for (long frame = 0; frame < frames; frame++) {
        glDrawArrays(GL_POINTS, 0, 1);
        if (sleep_us)
            usleep(sleep_us);
        glDrawArrays(GL_POINTS, 0, 1);
        failed += !eglSwapBuffers(app.display, app.surface);
        GLint flag = 0;
        if (has_disjoint && frame % 10 == 9)
            glGetIntegerv(GL_GPU_DISJOINT_EXT, &flag);
        disjoint += flag;
    }
    printf("disjoint=%d failed=%d\n", disjoint, failed);
    fake_close(&app);
    return 0;
}
