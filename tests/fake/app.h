/* A surface and a context on the fake driver. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include "tests/apps/lib/check.h"

#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <errno.h>

struct fake_app {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

/* GLES, unless the thread has bound another API. The context is left current. */
static inline struct fake_app fake_open_sharing(EGLContext share)
{
    struct fake_app app = {.display = eglGetDisplay(EGL_DEFAULT_DISPLAY)};
    EGLConfig config = nullptr;
    EGLint count = 0;
    CHECK(eglInitialize(app.display, nullptr, nullptr));
    CHECK(eglChooseConfig(app.display, nullptr, &config, 1, &count));
    app.surface = eglCreateWindowSurface(app.display, config, 0, nullptr);
    app.context = eglCreateContext(app.display, config, share, nullptr);
    errno = EDOM;
    CHECK(eglMakeCurrent(app.display, app.surface, app.surface, app.context));
    CHECK(errno == EDOM);
    return app;
}

static inline struct fake_app fake_open(void)
{
    return fake_open_sharing(nullptr);
}

static inline void fake_close(const struct fake_app *app)
{
    CHECK(eglMakeCurrent(app->display, nullptr, nullptr, nullptr));
    CHECK(eglDestroyContext(app->display, app->context));
    CHECK(eglDestroySurface(app->display, app->surface));
}

/* Each frame is one draw of one vertex, and a swap. This driver never sets errno. */
static inline void fake_frames(const struct fake_app *app, long frames)
{
    errno = EDOM;
    while (frames-- > 0) {
        glDrawArrays(GL_POINTS, 0, 1);
        eglSwapBuffers(app->display, app->surface);
    }
    CHECK(errno == EDOM);
}
