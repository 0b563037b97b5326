#include "shim/gpu/governor.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/frames/window.h"
#include "shim/gpu/backpressure.h"
#include "shim/record/process.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#define GLX_BACK_BUFFER_AGE 0x20F4
#define READS_BACK "it reads its back buffer"
#define DRAWS_IN_FRONT "it draws to its front buffer"
#define KEEPS_CONTENTS "it keeps its back buffer from one frame to the next"

/* When this thread last made a real swap. */
static thread_local int64_t presented_ns __attribute__((tls_model("initial-exec")));

/* Without a swap, what is drawn is the result, and none of it may be left out. */
bool governor_may_skip(void)
{
    return UNLIKELY(process.options.guard || process.options.priority.count) &&
           process.options.frame_boundary == BOUNDARY_SWAP;
}

void governor_exempt(struct window *window, const char *why)
{
    if (window && !PEEK(window->governed.exemption))
        POKE(window->governed.exemption, why);
}

void governor_exempt_handle(enum window_system system, uintptr_t handle, const char *why)
{
    if (!governor_may_skip())
        return;
    HOLD(&windows_lock);
    struct window *window = window_acquire(system, nullptr, handle);
    governor_exempt(window, why);
    window_release(window);
}

void governor_buffer_reused(struct call *call)
{
    governor_exempt(call->thread->surface, READS_BACK);
}

void governor_framebuffer_read(struct call *call)
{
    if (!call->context->framebuffers.read)
        governor_buffer_reused(call);
}

static bool is_back_buffer(GLenum buffer)
{
    return buffer == GL_BACK || buffer == GL_BACK_LEFT || buffer == GL_BACK_RIGHT ||
           buffer == GL_NONE;
}

void governor_draw_buffers(struct call *call, GLsizei count, const GLenum *buffers)
{
    for (GLsizei i = 0; buffers && !call->context->framebuffers.draw && i < count; i++)
        if (!is_back_buffer(buffers[i]))
            governor_exempt(call->thread->surface, DRAWS_IN_FRONT);
}

void governor_read_surface(enum window_system system, uintptr_t draw, uintptr_t read)
{
    if (read != draw)
        governor_exempt_handle(system, read, READS_BACK);
}

void governor_surface_queried(enum window_system system, uintptr_t handle, int attribute,
                              void *value)
{
    if (!governor_may_skip() ||
        attribute != (system == SYSTEM_EGL ? EGL_BUFFER_AGE_EXT : GLX_BACK_BUFFER_AGE))
        return;
    HOLD(&windows_lock);
    struct window *window = window_acquire(system, nullptr, handle);
    governor_exempt(window, KEEPS_CONTENTS);
    /* The app counts swaps that the driver never saw. An age of 0 makes it redraw everything. */
    if (window && value && (uint8_t)window->governed.skipped)
        *(int32_t *)value = 0;
    window_release(window);
}

/* What the app may never mention, because it came with the surface. */
static void examine_surface(const struct context *context, struct window *window)
{
    GLint value = 0;
    if (window->system == SYSTEM_GLX && !context->gl.es) {
        context->gl.GetIntegerv(GL_DRAW_BUFFER, &value);
        if (!is_back_buffer(value))
            governor_exempt(window, DRAWS_IN_FRONT);
    } else if (window->system == SYSTEM_EGL && context->gl.eglQuerySurface && !window->destroyed) {
        EGLSurface surface = (EGLSurface)window->handle;
        context->gl.eglQuerySurface(window->display, surface, EGL_RENDER_BUFFER, &value);
        if (value == EGL_SINGLE_BUFFER)
            governor_exempt(window, DRAWS_IN_FRONT);
        context->gl.eglQuerySurface(window->display, surface, EGL_SWAP_BEHAVIOR, &value);
        if (value == EGL_BUFFER_PRESERVED)
            governor_exempt(window, KEEPS_CONTENTS);
    }
}

APART static bool name_starts(const struct call *call, const char *prefix)
{
    return !strncmp(call_name(call).data, prefix, strlen(prefix));
}

/* Why a window that makes this call must not lose any; or nullptr. */
APART static const char *need_shown_by(const struct call *call, bool is_draw, bool is_first)
{
    const struct context *context = call->context;
    if (!is_draw)
        return name_starts(call, "glCopyPixels") || name_starts(call, "glAccum") ? READS_BACK
                                                                                 : nullptr;
    /* A skipped glBegin would leave its glEnd in error, and a list may hold anything. */
    if (context->list_mode || name_starts(call, "glBegin") || name_starts(call, "glCallList"))
        return "it draws with glBegin or display lists";
    if (draw_has_effects(context))
        return "its draws feed queries, buffers or images";
    if (is_first && context->state.values[STATE_blend])
        return "it blends over the last frame without a clear";
    return nullptr;
}

/* glBitmap moves the raster position, and a named target need not be the window. */
APART static bool must_run(const struct call *call)
{
    return name_starts(call, "glBitmap") || strstr(call_name(call).data, "Named");
}

/* At a frame's first work on the window: by then the last frame's GPU time may have come. */
APART static void begin_frame(const struct context *context, struct window *window)
{
    HOLD(&windows_lock);
    if (!window->frames)
        examine_surface(context, window);
    POKE(window->governed.fate, policy_skips_frame(window, clock_now()) ? SKIPPED : DRAWN);
}

bool governor_filter(struct call *call, bool is_draw)
{
    struct context *context = call->context;
    struct window *window = call->thread->surface;
    if (!governor_may_skip() || !window || context->framebuffers.draw ||
        (!is_draw && must_run(call)))
        return false;
    struct governed *governed = &window->governed;
    bool is_first = PEEK(governed->fate) == UNDECIDED;
    governor_exempt(window, need_shown_by(call, is_draw, is_first));
    if (is_first)
        begin_frame(context, window);
    /* glBegin must be seen even when no state has changed. */
    context->changed = true;
    if (PEEK(governed->fate) != SKIPPED || PEEK(governed->exemption))
        return false;
    call_time(call, CLASS_DRAW);
    return call->skip = true;
}

bool governor_skips_swap(struct call *call, struct window *window)
{
    /* That swap returns a count, which the app may go on to wait for. */
    if (PEEK(window->governed.fate) != SKIPPED || name_starts(call, "glXSwapBuffersMsc"))
        return false;
    HOLD(&windows_lock);
    window->counts.flags |= FRAME_GOVERNED;
    return true;
}

/* With no swap to pace it, a thread that presents nothing else would spin. */
APART static void rest_until(struct thread *thread, int64_t until_ns)
{
    int64_t began_ns = call_begin_wait(thread);
    if (began_ns >= until_ns)
        return;
    struct timespec rest = timespec_of(until_ns - began_ns);
    nanosleep(&rest, nullptr);
    call_charge(thread, CLASS_OWN, began_ns);
}

void governor_after_swap(struct call *call, struct window *window)
{
    struct context *context = call->context;
    bool can_call = context && context_accepts_calls(context);
    if (LIKELY(!call->skip)) {
        presented_ns = call->start_ns;
        if (process.options.max_frames_in_flight && can_call)
            backpressure_apply(call, window);
        return;
    }
    if (can_call)
        context->gl.Flush(); /* as the swap would have */
    if (presented_ns <= window->start.time_ns)
        rest_until(call->thread, window->start.time_ns + process_budget_ns());
}

void governor_frame_ended(struct window *window, int64_t present_ns, int64_t now_ns)
{
    if (!governor_may_skip())
        return;
    const struct thread *thread = this_thread;
    int64_t idle_ns = window->start_thread == thread->id
                          ? thread->meter.total.idle_ns - window->start.idle_ns
                          : 0;
    if (thread->context)
        window->governed.overlaps = !thread->context->timer.quirks->deferred;
    /* With no GPU times, the wait in the swap is the best sign of them. */
    bool has_gpu_time = process.options.gpu_timing && !window->counts.gpu_missing;
    policy_frame_ended(window, window->counts.work_cpu_ns + (has_gpu_time ? 0 : present_ns),
                       now_ns - window->start.time_ns - idle_ns, now_ns);
}

struct gpu_report {
    int64_t window, frame, busy_ns;
};

static void add_gpu_time(struct window *window, void *user)
{
    const struct gpu_report *report = user;
    if (window->id == report->window)
        policy_add_gpu_time(window, report->frame, report->busy_ns);
}

void governor_gpu_time(int64_t window_id, int64_t frame, int64_t busy_ns)
{
    if (governor_may_skip())
        windows_for_each(add_gpu_time, &(struct gpu_report){window_id, frame, busy_ns});
}
