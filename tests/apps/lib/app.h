/* A window and a context for test apps. Any failure prints its cause and exits 1. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES
#include "tests/apps/lib/check.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glx.h>

enum { APP_SIZE = 64 };

/* A pairing of one window with one context; copies share both. */
struct app {
    bool egl, core, gles, debug, no_error, flat;
    Display *display;
    EGLDisplay egl_display;
    void *config; /* a GLXFBConfig or an EGLConfig: RGBA8, with depth and stencil unless flat */
    Window window;
    EGLSurface surface;
    void *context;
};

/*
 * `kind` is glx or egl, then -compat, -core or -gles, then any of -debug, -noerror and -flat, as
 * in "egl-gles-debug". The context is left current.
 */
struct app app_open_sized(const char *kind, int width, int height);
struct app app_open(const char *kind); /* APP_SIZE on each side */
/* The same context with another window, or the same window with another context. Neither changes
 * what is current. */
struct app app_with_new_window(const struct app *app, int width, int height, const char *title);
struct app app_with_new_context(const struct app *app, bool shared);

void app_make_current(const struct app *app);
void app_release_current(const struct app *app);
void app_swap(const struct app *app);
void app_destroy_context(const struct app *app);
void app_destroy_window(const struct app *app);
/* Destroys the context and the window, and closes the display. */
void app_close(const struct app *app);

/* Sources have no #version line: they get GLSL 3.30 or GLSL ES 3.00, to suit the context. */
GLuint app_shader(GLenum stage, const char *source);
GLuint app_program(const char *vertex, const char *fragment);
/* Covers the viewport with three vertices and no attributes. */
extern const char app_cover_vertex[];
extern const char app_orange_fragment[];
/* Builds and uses a program of app_cover_vertex and `fragment`, and binds an empty vertex array. */
GLuint app_use_fragment(const char *fragment);
/* One glDrawArrays of three vertices. */
void app_draw(void);
/* Each frame is `draws` calls of app_draw and a swap. */
void app_frames(const struct app *app, int frames, int draws);
