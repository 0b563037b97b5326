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

thread_local struct context *current;
static thread_local struct surface *current_surface;
static thread_local EGLenum bound_api = EGL_OPENGL_ES_API;
static char only_display, only_config;

struct context *context_for_call(void)
{
    static thread_local struct context spare;
    if (current)
        return current;
    counts.calls_without_context++;
    return &spare;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType)
{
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

const char *eglQueryString(EGLDisplay, EGLint name)
{
    return name == EGL_EXTENSIONS ? "EGL_KHR_swap_buffers_with_damage" : "1.5 fake";
}

EGLint eglGetError(void)
{
    counts.error_reads++;
    return context_is_lost() ? EGL_CONTEXT_LOST : EGL_SUCCESS;
}

EGLBoolean eglChooseConfig(EGLDisplay, const EGLint *, EGLConfig *configs, EGLint config_size,
                           EGLint *num_config)
{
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

EGLContext eglCreateContext(EGLDisplay, EGLConfig, EGLContext, const EGLint *)
{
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

EGLBoolean eglDestroyContext(EGLDisplay, EGLContext ctx)
{
    ((struct context *)ctx)->destroyed = true;
    free_if_unused(ctx);
    return EGL_TRUE;
}

EGLSurface eglCreatePbufferSurface(EGLDisplay, EGLConfig, const EGLint *)
{
    return calloc(1, sizeof(struct surface));
}

EGLSurface eglCreateWindowSurface(EGLDisplay dpy, EGLConfig config, EGLNativeWindowType,
                                  const EGLint *attrib_list)
{
    return eglCreatePbufferSurface(dpy, config, attrib_list);
}

EGLBoolean eglDestroySurface(EGLDisplay, EGLSurface surface)
{
    free(surface);
    return EGL_TRUE;
}

EGLBoolean eglQuerySurface(EGLDisplay, EGLSurface, EGLint attribute, EGLint *value)
{
    *value = attribute == EGL_WIDTH || attribute == EGL_HEIGHT ? SURFACE_SIZE : 0;
    return EGL_TRUE;
}

EGLBoolean eglMakeCurrent(EGLDisplay, EGLSurface draw, EGLSurface, EGLContext ctx)
{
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
    return current ? &only_display : nullptr;
}

EGLSurface eglGetCurrentSurface(EGLint)
{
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

EGLBoolean eglSwapBuffers(EGLDisplay, EGLSurface surface)
{
    bool lost = context_is_lost();
    int64_t done_ns = submit(context_for_call());
    if (!lost && (settings.VERTEX_US || settings.HANG_AT != NEVER))
        throttle(surface, done_ns);
    counts.swaps++;
    return !lost;
}

EGLBoolean eglSwapBuffersWithDamageKHR(EGLDisplay dpy, EGLSurface surface, const EGLint *, EGLint)
{
    return eglSwapBuffers(dpy, surface);
}
