#include "shim/frames/window.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/display.h"
#include "shim/frames/x11.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

#include <EGL/egl.h>

PER_PROCESS pthread_mutex_t windows_lock;

static PER_PROCESS struct {
    struct map by_handle;
    int last_id;
} windows;

static uint64_t key_of(enum window_system system, uintptr_t handle)
{
    return (uint64_t)handle << 2 | system;
}

static struct window *find(enum window_system system, uintptr_t handle)
{
    return handle ? map_get(&windows.by_handle, key_of(system, handle)) : NULL;
}

static struct window *add(enum window_system system, void *display, uintptr_t handle,
                          uint32_t x_window)
{
    struct window *window = malloc(sizeof *window);
    if (!window || !map_put(&windows.by_handle, key_of(system, handle), window)) {
        free(window);
        return NULL;
    }
    *window = (struct window){system, display, handle, x_window, 1, .swap_interval = UNMEASURED};
    if (x_window)
        x11_watch_new_windows();
    return window;
}

struct window *window_acquire(enum window_system system, void *display, uintptr_t handle)
{
    struct window *window = find(system, handle);
    if (!window && handle)
        window = add(system, display, handle, system == SYSTEM_GLX ? handle : 0);
    if (window)
        window->references++;
    return window;
}

void window_release(struct window *window)
{
    if (!window)
        return;
    if (window->references == 2 && window->system == SYSTEM_GLX && !window->x_window &&
        find(SYSTEM_GLX, window->handle) == window) {
        map_remove(&windows.by_handle, key_of(SYSTEM_GLX, window->handle));
        window->references--; /* its X window was destroyed while it was current */
    }
    if (--window->references)
        return;
    if (window->counts.draws)
        RECORD_NOW(leftover, window->id, window->counts.draws);
    if (window->id)
        record_event((struct record_event){.kind = EVENT_WINDOW_RELEASED, .window = window->id});
    buffer_finish(&window->governed.fences);
    free(window);
}

static void window_forget(struct window *window)
{
    if (!window)
        return;
    map_remove(&windows.by_handle, key_of(window->system, window->handle));
    window_release(window);
}

void window_created(enum window_system system, void *display, uintptr_t handle, uintptr_t native)
{
    if (!handle)
        return;
    display_find_connections();
    /* On Wayland and GBM the native window is a pointer, and no X server is in use. */
    bool on_x11 = system == SYSTEM_GLX || (display_x11_name() && !display_has_wayland());
    HOLD(&windows_lock);
    window_forget(find(system, handle));
    add(system, display, handle, on_x11 && native < 1 << 29 ? native : 0);
}

/* A surface that is destroyed while current lives on, but its handle may be reused at once. */
static void forget_destroyed(struct thread *thread, struct window *window)
{
    if (window && window == thread->surface && window->id)
        work_hand_over(thread, window, clock_now());
    window_forget(window);
}

void window_destroyed(struct call *call, enum window_system system, uintptr_t handle)
{
    HOLD(&windows_lock);
    forget_destroyed(call->thread, find(system, handle));
}

void window_x11_destroyed(uint32_t x_window)
{
    HOLD(&windows_lock);
    /* One that is still current is left: the app may be finishing a frame on it. */
    struct window *window = find(SYSTEM_GLX, x_window);
    if (window && window->references == 1)
        window_forget(window);
    else if (window)
        window->x_window = 0;
}

static struct window *a_window_on(void *display)
{
    MAP_FOR_EACH (entry, &windows.by_handle)
        if (((struct window *)entry->value)->display == display)
            return entry->value;
    return NULL;
}

void windows_destroyed_with(struct call *call, void *display)
{
    HOLD(&windows_lock);
    for (struct window *window; (window = a_window_on(display));)
        forget_destroyed(call->thread, window);
}

void windows_visit(void visit(struct window *window, void *user), void *user)
{
    MAP_FOR_EACH (entry, &windows.by_handle)
        visit(entry->value, user);
}

void windows_for_each(void visit(struct window *window, void *user), void *user)
{
    HOLD(&windows_lock);
    windows_visit(visit, user);
}

void window_number(struct window *window)
{
    if (window->id)
        return;
    window->id = ++windows.last_id;
    window_describe(window);
}

void window_describe(const struct window *window)
{
    if (window->id)
        RECORD_NOW(window, window->id, trace_time_us(clock_now()),
                   window->width ? window->width : UNMEASURED,
                   window->height ? window->height : UNMEASURED, window->swap_interval,
                   text_of(window->title));
}

void window_set_interval(struct call *call, uintptr_t handle, int interval)
{
    HOLD(&windows_lock);
    struct window *window =
        handle ? window_acquire(SYSTEM_GLX, NULL, handle) : call->thread->surface;
    /* Adaptive vsync is asked for with a negative interval. */
    if (window && window->swap_interval != abs(interval)) {
        window->swap_interval = abs(interval);
        window_describe(window);
    }
    if (handle)
        window_release(window);
}

void window_measure(struct window *window, const struct context *context)
{
    EGLint width = 0, height = 0;
    if (window->x_window || !context->gl.eglQuerySurface ||
        find(SYSTEM_EGL, window->handle) != window)
        return;
    context->gl.eglQuerySurface(window->display, (EGLSurface)window->handle, EGL_WIDTH, &width);
    context->gl.eglQuerySurface(window->display, (EGLSurface)window->handle, EGL_HEIGHT, &height);
    if (width == window->width && height == window->height)
        return;
    window->width = width;
    window->height = height;
    window_describe(window);
}

void window_viewport(struct call *call, int right, int top)
{
    struct window *window = call->thread->surface;
    if (window && !call->context->framebuffers.draw &&
        (right != PEEK(window->width) || top != PEEK(window->height)))
        call->context->framebuffers.window_may_have_resized = true;
}
