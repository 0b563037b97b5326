#include "shim/frames/current.h"

#include "shim/frames/frame.h"
#include "shim/frames/window.h"

void current_leaving(struct call *call)
{
    if (!call->context)
        return;
    overdraw_leaving(call);
    timer_collect(call->thread);
    struct timer *timer = &call->context->timer;
    bool flushes = call->context->gl.flushes_on_release;
    timer_close(call->thread,
                flushes || !timer->quirks->deferred ? CLOSE_AND_FLUSH : CLOSE_UNMEASURED);
    if (flushes)
        timer->flushed = timer->end;
}

static void leave_surface(struct thread *thread, int64_t now_ns)
{
    struct window *surface = thread->surface;
    HOLD(&windows_lock);
    if (work_belongs_to_surface(thread))
        work_hand_over(thread, surface, now_ns);
    else
        passes_end_visit(thread);
    thread->surface = nullptr;
    POKE(thread->window_id, 0);
    window_release(surface);
}

static void set_context(struct thread *thread, struct context *context)
{
    if (context != thread->context)
        passes_end_visit(thread);
    context_release(thread->context);
    thread->context = context;
    thread->driver_is_threaded = context && context->gl.threaded;
    if (context)
        context->changed = true;
}

static void enter_surface(struct thread *thread, const struct binding *binding)
{
    pthread_mutex_lock(&windows_lock);
    thread->surface = window_acquire(binding->system, binding->display, binding->surface);
    POKE(thread->window_id, thread->surface ? thread->surface->id : 0);
    pthread_mutex_unlock(&windows_lock);
}

void current_changed(struct call *call, bool succeeded, struct binding binding, hook_function real)
{
    struct thread *thread = call->thread;
    /* Releasing in one window system leaves the other's context alone. */
    if (!succeeded ||
        (!binding.context && call->context && call->context->system != binding.system))
        return;
    struct context *context = binding.context ? context_acquire(&binding, real) : nullptr;
    if (!context || !window_is(thread->surface, binding.system, binding.surface)) {
        leave_surface(thread, thread->last_clock_ns);
        if (context && binding.surface)
            enter_surface(thread, &binding);
    }
    set_context(thread, context);
    call->context = context;
    if (context)
        frame_context_is_current(call);
}

void current_released_by_egl(struct call *call)
{
    current_changed(call, true, (struct binding){.system = SYSTEM_EGL}, nullptr);
}

void display_terminated(struct call *call, void *display)
{
    contexts_destroyed_with(call, display);
    windows_destroyed_with(call, display);
}

void current_abandon(struct thread *thread)
{
    if (thread->context)
        timer_close(thread, CLOSE_UNMEASURED);
    leave_surface(thread, clock_now());
    set_context(thread, nullptr);
}
