/*
 * unswapped pbuffer|surfaceless|single glFinish|glFlush|glReadPixels|marker: 20 frames of 3 draws
 * and no swap, each ended by that call.
 */
#include "tests/apps/lib/app.h"

static void open_egl(bool with_surface)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, APP_SIZE, EGL_HEIGHT, APP_SIZE, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLConfig config = nullptr;
    EGLint count = 0;
    CHECK(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API));
    CHECK(eglChooseConfig(display, wanted, &config, 1, &count) && count);
    EGLSurface surface = with_surface ? eglCreatePbufferSurface(display, config, size) : nullptr;
    CHECK(eglMakeCurrent(display, surface, surface,
                         eglCreateContext(display, config, nullptr, nullptr)));
}

static void bind_own_target(void)
{
    GLuint framebuffer, renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, APP_SIZE, APP_SIZE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glViewport(0, 0, APP_SIZE, APP_SIZE);
}

static void open_single_buffered(void)
{
    struct app app = {.display = XOpenDisplay(nullptr)};
    int count = 0;
    CHECK(app.display);
    GLXFBConfig *configs = glXChooseFBConfig(
        app.display, 0, (int[]){GLX_DOUBLEBUFFER, False, GLX_RED_SIZE, 8, None}, &count);
    CHECK(count > 0);
    app.config = configs[0];
    app = app_with_new_window(&app, APP_SIZE, APP_SIZE, "single");
    app = app_with_new_context(&app, false);
    app_make_current(&app);
}

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    if (strcmp(argv[1], "single") == 0)
        open_single_buffered();
    else
        open_egl(strcmp(argv[1], "pbuffer") == 0);
    if (strcmp(argv[1], "surfaceless") == 0)
        bind_own_target();
    app_use_fragment(app_orange_fragment);
    GLubyte pixel[4] = {};
    for (int frame = 0; frame < 20; frame++) {
        for (int draw = 0; draw < 3; draw++)
            app_draw();
        if (strcmp(argv[2], "glFinish") == 0)
            glFinish();
        else if (strcmp(argv[2], "glFlush") == 0)
            glFlush();
        else if (strcmp(argv[2], "glReadPixels") == 0)
            glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        else
            glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                                 GL_DEBUG_SEVERITY_NOTIFICATION, -1, "frame");
    }
    CHECK(!glGetError());
    return 0;
}
