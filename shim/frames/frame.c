#include "shim/frames/frame.h"

#include "shim/base/message.h"
#include "shim/frames/window.h"
#include "shim/gl/sites.h"
#include "shim/gl/sync.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/writer.h"
#include "shim/shaders/builds.h"
#include "shim/watch/scenes.h"

static void update_usage(struct thread *thread)
{
    meter_read_off_cpu(&thread->meter, clock_now());
    meter_update(thread);
}

static void start_frame(struct window *window, const struct usage *start, int thread_id)
{
    window->start = *start;
    window->start_thread = thread_id;
}

/* A little past the budget, or past the usual frame where that is longer. */
static void set_due_time(struct thread *thread, int64_t now_ns)
{
    POKE(thread->due_ns, now_ns + MAX(process_budget_ns(), thread->usual_frame_ns) * 9 / 8);
}

/* A context's first viewport is the size of its surface. */
static void size_from_viewport(struct window *window, const struct context *context)
{
    GLint viewport[4] = {};
    if (context->gl.GetIntegerv && !window->width) {
        context->gl.GetIntegerv(GL_VIEWPORT, viewport);
        window->width = viewport[2];
        window->height = viewport[3];
    }
}

/* Takes the time of the call so far into the totals, so that it falls before the frame's edge. */
static void account_now(struct call *call)
{
    call_account(call);
    call->duration_ns = call->off_cpu_ns = 0;
}

void frame_context_is_current(struct call *call)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    struct window *window = thread->surface;
    bool is_new_context = !context->first_thread;
    HOLD(&windows_lock);
    if (!is_new_context && !(window && !window->start.time_ns))
        return;
    account_now(call);
    update_usage(thread);
    if (is_new_context) {
        context->first_current = thread->meter.total;
        context->first_thread = thread->id;
    }
    if (!window)
        return;
    if (is_new_context)
        size_from_viewport(window, context);
    window_measure(window, context);
    if (window->frames || (window->start.time_ns && window->id))
        return;
    if (context->has_swapped)
        start_frame(window, &thread->meter.total, thread->id);
    else
        start_frame(window, &context->first_current, context->first_thread);
    set_due_time(thread, thread->meter.total.time_ns);
}

static int64_t change_us(int64_t from_ns, int64_t to_ns)
{
    return UNLIKELY((from_ns | to_ns) < 0) ? UNMEASURED : to_us(MAX(to_ns - from_ns, 0));
}

/* These are known only if one thread saw both ends of the frame. */
static void fill_thread_times(struct record_frame *frame, const struct usage *from,
                              const struct usage *to)
{
    int64_t class_us[CLASS_COUNT];
    static_assert(offsetof(struct record_frame, swap_us) - offsetof(struct record_frame, draw_us) ==
                      CLASS_SWAP * sizeof *class_us,
                  "a frame's times are in the order of the classes");
    for (int class = 0; class < CLASS_COUNT; class++)
        class_us[class] = from ? change_us(from->class_ns[class], to->class_ns[class]) : UNMEASURED;
    memcpy((char *)frame + offsetof(struct record_frame, draw_us), class_us, sizeof class_us);
#define CHANGE_US(field) (from ? change_us(from->field, to->field) : UNMEASURED)
#define CHANGE(field) (from ? to->field - from->field : UNMEASURED)
    frame->thread_cpu_us = CHANGE_US(thread_cpu_ns);
    frame->run_delay_us = CHANGE_US(run_delay_ns);
    frame->idle_us = CHANGE_US(idle_ns);
    frame->swap_off_cpu_us = CHANGE_US(swap_off_cpu_ns);
    frame->calls_off_cpu_us = CHANGE_US(calls_off_cpu_ns);
    frame->sleeps = CHANGE(sleeps);
    frame->minor_faults = CHANGE(minor_faults);
    frame->major_faults = CHANGE(major_faults);
}

/* A part that differs from its whole only by rounding would cost space in the trace. */
static int64_t part_of(int64_t whole_us, int64_t part_ns)
{
    int64_t part_us = to_us(part_ns);
    return whole_us >= 0 && part_us >= whole_us - 1 ? whole_us : part_us;
}

static void fill_counts(struct record_frame *frame, const struct counts *counts)
{
    frame->flags = counts->flags;
    frame->work_us = part_of(frame->interval_us, counts->work_ns);
    frame->work_cpu_us = part_of(frame->thread_cpu_us, counts->work_cpu_ns);
    frame->draws = counts->draws;
    frame->dispatches = counts->dispatches;
    frame->vertices = counts->vertices;
    frame->program_switches = counts->program_switches;
    frame->compiles = counts->compiles;
    frame->links = counts->links;
    frame->new_states = counts->new_states;
    frame->texture_bytes = counts->texture_bytes;
    frame->buffer_bytes = counts->buffer_bytes;
    frame->sync_calls = counts->sync_calls;
    frame->gpu_segments = counts->gpu_segments;
    frame->gpu_missing = process.options.gpu_timing ? counts->gpu_missing : GPU_TIMING_OFF;
}

static void record_frame(struct call *call, struct window *window, int64_t present_ns,
                         int64_t memory_kb)
{
    struct thread *thread = call->thread;
    const struct usage *from = &window->start, *to = &thread->meter.total;
    struct record_frame frame = {
        .window = window->id,
        .frame = window->frames,
        .interval_us = trace_time_us(to->time_ns) - trace_time_us(from->time_ns),
        .end_us = trace_time_us(to->time_ns),
        .thread = thread->id,
        .context = thread->context ? thread->context->id : 0,
        .scene = scene_current(),
        .width = LIKELY(window->width) ? window->width : UNMEASURED,
        .height = LIKELY(window->height) ? window->height : UNMEASURED,
        .main_cpu_us = change_us(from->main_cpu_ns, to->main_cpu_ns),
        .process_cpu_us = change_us(from->process_cpu_ns, to->process_cpu_ns),
        .memory_kb = memory_kb,
        .present_us = to_us(present_ns),
        .pending_builds = builds_pending(),
    };
    fill_thread_times(&frame, LIKELY(window->start_thread == thread->id) ? from : nullptr, to);
    fill_counts(&frame, &window->counts);
    record(RECORD_frame, &frame);
    sites_frame_ended(frame.end_us);
    overdraw_frame_ended(call, &frame);
}

static void end_frame(struct call *call, struct window *window, int64_t present_ns)
{
    struct thread *thread = call->thread;
    struct usage *total = &thread->meter.total, before = *total;
    account_now(call);
    if (thread->meter.off_cpu_at_ns != thread->last_clock_ns)
        meter_read_off_cpu(&thread->meter, thread->last_clock_ns);
    meter_update(thread);
    int64_t now_ns = total->time_ns, memory_kb = meter_memory_kb(&thread->meter);
    int64_t busy_ns = now_ns - before.time_ns - (total->idle_ns - before.idle_ns);
    /* Slow to rise, so that one stall does not hide the next. */
    thread->usual_frame_ns +=
        (MIN(busy_ns, 2 * thread->usual_frame_ns + MILLISECOND) - thread->usual_frame_ns) / 8;
    set_due_time(thread, now_ns);

    HOLD(&windows_lock);
    struct window *surface = thread->surface;
    if (UNLIKELY(!window->start.time_ns))
        start_frame(window, call->context ? &call->context->first_current : &before,
                    call->context ? call->context->first_thread : thread->id);
    /* Work meant for the current window stays with it when another one is swapped. */
    if (LIKELY(surface == window) || !work_belongs_to_surface(thread))
        work_hand_over(thread, window, now_ns);
    window_number(window);
    if (surface == window)
        POKE(thread->window_id, window->id);
    record_frame(call, window, present_ns, memory_kb);
    governor_frame_ended(window, present_ns, now_ns);
    window->frames++;
    window->counts = (struct counts){};
    start_frame(window, total, thread->id);
    if (LIKELY(call->context && surface == window) &&
        call->context->framebuffers.window_may_have_resized) {
        call->context->framebuffers.window_may_have_resized = false;
        window_measure(window, call->context);
    }
}

static void after_frame(struct call *call)
{
    if (call->context) {
        call->context->has_swapped = true;
        timer_frame_ended(call->thread);
    }
    writer_begin_trace();
    message_flush();
}

HOT void swap_begin(struct call *call, enum window_system system, void *display, uintptr_t surface)
{
    call->class = CLASS_SWAP;
    pthread_mutex_lock(&windows_lock);
    struct window *window = call->object = window_acquire(system, display, surface);
    pthread_mutex_unlock(&windows_lock);
    call->skip = window && governor_skips_swap(call, window);
    if (!call->context)
        return;
    bool flushes = window == call->thread->surface && !call->skip;
    timer_close(call->thread, flushes ? CLOSE_AT_FLUSH : CLOSE_AND_FLUSH);
    if (LIKELY(window && process.options.frame_boundary == BOUNDARY_SWAP))
        overdraw_frame_ending(call, window);
    sync_drain_queue(call);
}

HOT void swap_end(struct call *call, bool succeeded)
{
    struct window *window = call->object;
    if (LIKELY(window && succeeded && process.options.frame_boundary == BOUNDARY_SWAP)) {
        int64_t present_ns = call->duration_ns;
        governor_after_swap(call, window);
        end_frame(call, window, present_ns);
        after_frame(call);
    }
    HOLD(&windows_lock);
    window_release(window);
}

void frame_boundary(struct call *call, enum frame_boundary boundary)
{
    struct thread *thread = call->thread;
    if (process.options.frame_boundary != boundary || !context_accepts_calls(call->context))
        return;
    call_time(call, call->class);
    timer_close(thread, CLOSE_AND_FLUSH);
    pthread_mutex_lock(&windows_lock);
    /* With no surface, the context stands in for a window. */
    struct window *window = thread->surface;
    if (window)
        window->references++;
    else
        window = window_acquire(SYSTEM_NONE, call->context->display, call->context->id);
    pthread_mutex_unlock(&windows_lock);
    if (!window)
        return;
    overdraw_frame_ending(call, window);
    governor_after_swap(call, window);
    thread->last_clock_ns = clock_now();
    end_frame(call, window, 0);
    after_frame(call);
    HOLD(&windows_lock);
    window_release(window);
}
