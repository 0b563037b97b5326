#include "shim/frames/window.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/display.h"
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
    return handle ? map_get(&windows.by_handle, key_of(system, handle)) : nullptr;
}

COLD static struct window *add(enum window_system system, void *display, uintptr_t handle,
                               uint32_t x_window)
{
    struct window *window = malloc(sizeof *window);
    if (!window || !map_put(&windows.by_handle, key_of(system, handle), window)) {
        free(window);
        return nullptr;
    }
    *window = (struct window){system,
                              display,
                              handle,
                              x_window,
                              .stale = x_window,
                              .swap_only_shows = x_window && system == SYSTEM_GLX,
                              .swap_interval = UNMEASURED};
    if (x_window)
        x11_watch_new_windows();
    return window;
}

struct window *window_acquire(enum window_system system, void *display, uintptr_t handle)
{
    struct window *window = find(system, handle);
    if (!window && handle)
        window = add(system, display, handle, system == SYSTEM_GLX ? handle : 0);
    if (!window)
        return nullptr;
    window->display = window->display ? window->display : display;
    window->references++;
    return window;
}

static void forget_handle(const struct window *window)
{
    if (find(window->system, window->handle) == window)
        map_remove(&windows.by_handle, key_of(window->system, window->handle));
}

static void free_if_unused(struct window *window)
{
    if (LIKELY(window->references || !window->destroyed))
        return;
    forget_handle(window);
    if (window->counts.draws)
        RECORD_NOW(leftover, window->id, window->counts.draws);
    if (window->id)
        record_event((struct record_event){.kind = EVENT_WINDOW_RELEASED, .window = window->id});
    free(window);
}

void window_release(struct window *window)
{
    if (!window)
        return;
    window->references--;
    free_if_unused(window);
}

/* A surface that is destroyed while current lives on, but its handle may be reused at once. */
static void destroy(struct thread *thread, struct window *window)
{
    if (!window)
        return;
    if (thread && window == thread->surface && window->id)
        work_hand_over(thread, window, clock_now());
    forget_handle(window);
    window->destroyed = true;
    free_if_unused(window);
}

void window_created(enum window_system system, void *display, uintptr_t handle, uintptr_t native)
{
    if (!handle)
        return;
    display_find_connections();
    /* On Wayland and GBM the native window is a pointer, and no X server is in use. */
    bool on_x11 = system == SYSTEM_GLX || (display_x11_name() && !display_has_wayland());
    HOLD(&windows_lock);
    destroy(nullptr, find(system, handle));
    struct window *window = add(system, display, handle, on_x11 && native < 1 << 29 ? native : 0);
    if (window && system == SYSTEM_EGL && !native)
        window->swap_only_shows = true; /* there is no window system to hear of a swap */
}

void window_destroyed(struct call *call, enum window_system system, uintptr_t handle)
{
    HOLD(&windows_lock);
    destroy(call->thread, find(system, handle));
}

void window_stand_in_released(int64_t context_id)
{
    HOLD(&windows_lock);
    destroy(nullptr, find(SYSTEM_NONE, context_id));
}

void window_x11_destroyed(uint32_t x_window)
{
    HOLD(&windows_lock);
    struct window *window = find(SYSTEM_GLX, x_window);
    if (!window)
        return;
    /* It keeps its handle while current: the app may be finishing a frame on it. */
    window->destroyed = true;
    free_if_unused(window);
}

static uint64_t a_key_on(void *display)
{
    MAP_FOR_EACH (entry, &windows.by_handle)
        if (((struct window *)entry->value)->display == display)
            return entry->key;
    return 0;
}

void windows_destroyed_with(struct call *call, void *display)
{
    HOLD(&windows_lock);
    for (uint64_t key; (key = a_key_on(display));)
        destroy(call->thread, map_remove(&windows.by_handle, key));
}

void windows_visit(void visit(struct window *window, void *user), void *user)
{
    MAP_FOR_EACH (entry, &windows.by_handle)
        visit(entry->value, user);
}

APART void windows_for_each(void visit(struct window *window, void *user), void *user)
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

COLD void window_describe(const struct window *window)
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
        handle ? window_acquire(SYSTEM_GLX, nullptr, handle) : call->thread->surface;
    /* Adaptive vsync is asked for with a negative interval. */
    if (window && window->swap_interval != abs(interval)) {
        window->swap_interval = abs(interval);
        window_describe(window);
    }
    if (handle)
        window_release(window);
}

COLD void window_measure(struct window *window, const struct context *context)
{
    EGLint width = 0, height = 0;
    if (window->x_window || !context->gl.eglQuerySurface || window->destroyed)
        return;
    context->gl.eglQuerySurface(window->display, (EGLSurface)window->handle, EGL_WIDTH, &width);
    context->gl.eglQuerySurface(window->display, (EGLSurface)window->handle, EGL_HEIGHT, &height);
    if (width == window->width && height == window->height)
        return;
    window->width = width;
    window->height = height;
    window_describe(window);
}

HOT void window_viewport(struct call *call, int right, int top)
{
    struct window *window = call->thread->surface;
    if (window && !call->context->framebuffers.draw &&
        (right != PEEK(window->width) || top != PEEK(window->height)))
        call->context->framebuffers.window_may_have_resized = true;
}
