/* Contexts, surfaces and swaps. */
#include "tests/fake/driver/driver.h"

#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum { SURFACE_SIZE = 64, FRAMES_KEPT = 64 };

struct surface {
    int64_t swaps, finished;
    int64_t done_ns[FRAMES_KEPT]; /* a ring */
};

_Thread_local struct context *current;
static _Thread_local struct surface *current_surface;
static _Thread_local EGLenum bound_api = EGL_OPENGL_ES_API;
static char only_display, only_config;

struct context *context_for_call(void)
{
    static _Thread_local struct context spare;
    if (current)
        return current;
    counts.calls_without_context++;
    return &spare;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType display_id)
{
    (void)display_id;
    return &only_display;
}

EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor)
{
    if (major && minor) {
        *major = 1;
        *minor = 5;
    }
    return dpy == &only_display;
}

const char *eglQueryString(EGLDisplay dpy, EGLint name)
{
    (void)dpy;
    return name == EGL_EXTENSIONS ? "EGL_KHR_swap_buffers_with_damage" : "1.5 fake";
}

EGLint eglGetError(void)
{
    counts.error_reads++;
    return context_is_lost() ? EGL_CONTEXT_LOST : EGL_SUCCESS;
}

EGLBoolean eglChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs,
                           EGLint config_size, EGLint *num_config)
{
    (void)dpy, (void)attrib_list;
    if (configs && config_size)
        *configs = &only_config;
    *num_config = 1;
    return EGL_TRUE;
}

EGLBoolean eglBindAPI(EGLenum api)
{
    bound_api = api;
    return EGL_TRUE;
}

EGLenum eglQueryAPI(void)
{
    return bound_api;
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list)
{
    (void)dpy, (void)config, (void)share_context, (void)attrib_list;
    struct context *context = calloc(1, sizeof *context);
    if (context)
        *context = (struct context){.gles = bound_api == EGL_OPENGL_ES_API,
                                    .made_after_loss = counts.swaps >= settings.LOST_AT};
    return context;
}

static void free_if_unused(struct context *context)
{
    if (!context || context->current || !context->destroyed)
        return;
    free(context->marks);
    free(context->pending);
    free(context);
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx)
{
    (void)dpy;
    ((struct context *)ctx)->destroyed = true;
    free_if_unused(ctx);
    return EGL_TRUE;
}

EGLSurface eglCreatePbufferSurface(EGLDisplay dpy, EGLConfig config, const EGLint *attrib_list)
{
    (void)dpy, (void)config, (void)attrib_list;
    return calloc(1, sizeof(struct surface));
}

EGLSurface eglCreateWindowSurface(EGLDisplay dpy, EGLConfig config, EGLNativeWindowType win,
                                  const EGLint *attrib_list)
{
    (void)win;
    return eglCreatePbufferSurface(dpy, config, attrib_list);
}

EGLBoolean eglDestroySurface(EGLDisplay dpy, EGLSurface surface)
{
    (void)dpy;
    free(surface);
    return EGL_TRUE;
}

EGLBoolean eglQuerySurface(EGLDisplay dpy, EGLSurface surface, EGLint attribute, EGLint *value)
{
    (void)dpy, (void)surface;
    *value = attribute == EGL_WIDTH || attribute == EGL_HEIGHT ? SURFACE_SIZE : 0;
    return EGL_TRUE;
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    (void)dpy, (void)read;
    if (current && current != ctx) {
        submit(current);
        current->current = false;
        free_if_unused(current);
    }
    current = ctx;
    current_surface = draw;
    if (current)
        current->current = true;
    return EGL_TRUE;
}

EGLContext eglGetCurrentContext(void)
{
    return current;
}

EGLDisplay eglGetCurrentDisplay(void)
{
    return current ? &only_display : NULL;
}

EGLSurface eglGetCurrentSurface(EGLint readdraw)
{
    (void)readdraw;
    return current_surface;
}

static void throttle(struct surface *surface, int64_t done_ns)
{
    surface->done_ns[surface->swaps++ % FRAMES_KEPT] = done_ns;
    if (surface->swaps > settings.IN_FLIGHT)
        sleep_until(surface->done_ns[(surface->swaps - settings.IN_FLIGHT - 1) % FRAMES_KEPT]);
    while (surface->finished < surface->swaps &&
           surface->done_ns[surface->finished % FRAMES_KEPT] <= now_ns())
        surface->finished++;
    raise_to(&counts.most_in_flight, surface->swaps - surface->finished);
}

EGLBoolean eglSwapBuffers(EGLDisplay dpy, EGLSurface surface)
{
    (void)dpy;
    bool lost = context_is_lost();
    int64_t done_ns = submit(context_for_call());
    if (!lost && (settings.VERTEX_US || settings.HANG_AT != NEVER))
        throttle(surface, done_ns);
    counts.swaps++;
    return !lost;
}

EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay dpy, EGLSurface surface, const EGLint *rects,
                                       EGLint n_rects)
{
    (void)rects, (void)n_rects;
    return eglSwapBuffers(dpy, surface);
}
