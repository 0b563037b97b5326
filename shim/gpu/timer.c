/* Placing the stamps; results.c reads them. */
#include "shim/gpu/timer.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/gpu/shared_queue.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

static constexpr int64_t NEGLIGIBLE_WAIT_NS = 100 * MICROSECOND;

enum { MIN_COUNTER_BITS = 30, JUDGED_FRAMES = 32, PARTS_PER_MILLION = 1000000 };
enum { DRIVER_SCENES = 64, RELEASE_TRIES = 3 };

static bool may_step_down(const struct timer *timer)
{
    return timer->level > TIMING_FRAME && !process.options.given[OPTION_gpu_timing];
}

void timer_init(struct context *context)
{
    struct timer *timer = &context->timer;
    const struct gl_api *gl = &context->gl;
    timer->level = process.options.gpu_timing;
    timer->quirks = quirks_of(gl_api_string(gl, GL_RENDERER));
    GLint bits = 0;
    if (timer->level && gl->has_timer)
        gl->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    timer->missing = !timer->level             ? GPU_TIMING_OFF
                     : !bits                   ? GPU_NO_EXTENSION
                     : bits < MIN_COUNTER_BITS ? GPU_BAD_CLOCK
                                               : GPU_MEASURED;
    timer->clock_mask = bits < 64 ? (UINT64_C(1) << MAX(bits, 0)) - 1 : UINT64_MAX;
    if (gl->threaded && timer->quirks->deferred && may_step_down(timer)) {
        timer->level = TIMING_FRAME;
        record_event(
            (struct record_event){.kind = EVENT_STEP_DOWN, .id = context->id, .value = UNMEASURED});
    }
}

void timer_finish(struct context *context)
{
    timer_abandon(context, GPU_NEVER_ARRIVED);
    pool_finish(&context->timer.pool);
    free(context->timer.queue);
}

COLD static void note_missing(struct thread *thread, enum gpu_missing reason)
{
    if (!thread->work.counts.gpu_missing)
        thread->work.counts.gpu_missing = reason;
}

static GLuint stamp(struct thread *thread)
{
    struct context *context = thread->context;
    if (!context_accepts_calls(context)) {
        note_missing(thread, context->lost ? GPU_CONTEXT_LOST : GPU_APP_STATE);
        return 0;
    }
    GLuint query = pool_take(&context->timer.pool, &context->gl);
    if (query)
        context->gl.QueryCounter(query, GL_TIMESTAMP);
    else
        note_missing(thread, GPU_POOL_FULL);
    return query;
}

COLD static bool grow_queue(struct timer *timer)
{
    uint32_t capacity = timer->capacity ? 2 * timer->capacity : 16;
    struct segment *queue = capacity <= POOL_LIMIT ? calloc(capacity, sizeof *queue) : nullptr;
    if (!queue)
        return false;
    for (uint32_t at = timer->first; at != timer->end; at++)
        queue[at & (capacity - 1)] = *timer_segment(timer, at);
    free(timer->queue);
    timer->queue = queue;
    timer->capacity = capacity;
    return true;
}

static void enqueue(struct thread *thread, struct segment segment)
{
    struct timer *timer = &thread->context->timer;
    if (timer->end - timer->first == timer->capacity && !grow_queue(timer)) {
        note_missing(thread, GPU_POOL_FULL);
        pool_return(&timer->pool, segment.opening);
        pool_return(&timer->pool, segment.closing);
        return;
    }
    segment.ticket = thread->work.ticket;
    if (LIKELY(timer->level >= TIMING_PASS))
        segment.pass = timer->stay.merges_passes ? UNMEASURED : passes_current_id(thread);
    if (timer->quirks->deferred && timer->unread == timer->end)
        shared_queue_note_unread(thread->context->id, segment.closed_ns);
    *timer_segment(timer, timer->end++) = segment;
    thread->work.counts.gpu_segments++;
}

void timer_open(struct thread *thread, bool compute)
{
    struct timer *timer = &thread->context->timer;
    if (UNLIKELY(timer->is_open && timer->open.compute != compute))
        timer_close(thread, CLOSE_AND_FLUSH);
    timer->has_new_work = true;
    if (timer->is_open)
        return;
    if (timer->missing) {
        note_missing(thread, timer->missing);
        return;
    }
    timer->is_open = true;
    timer->open = (struct segment){.compute = compute, .opened_ns = clock_now()};
    if (!timer->quirks->deferred)
        timer->open.opening = stamp(thread);
}

/* When a threaded driver reaches a flush is known only if the app waits there. */
static bool submission_is_hidden(const struct context *context, enum closing how)
{
    return UNLIKELY(context->gl.threaded) && context->timer.quirks->deferred &&
           (how != CLOSE_AT_FLUSH || context->timer.stay.is_flat);
}

/* The app's call would have done this work, or else its next draw or swap, as submission. */
HOT static void flush_early(struct thread *thread, enum closing how)
{
    /* A look at the CPU clock just before the rasterisers wake changes how the kernel seats them,
     * which cost OpenArena 0.7%. It is not needed: such a flush is long only when it is preempted.
     */
    int64_t began_ns =
        thread->context->gl.has_raster_threads ? clock_now() : call_begin_wait(thread);
    thread->context->gl.Flush();
    if (how == CLOSE_AT_FLUSH)
        call_extend(thread->outer_call, began_ns);
    else
        call_charge(thread, CLASS_DRAW, began_ns);
}

/* On a flat target the stamp goes in a scene of its own, which runs straight after the app's. */
static void place_closing_stamp(struct thread *thread, enum closing how)
{
    struct timer *timer = &thread->context->timer;
    bool goes_alone = timer->stay.is_flat && context_accepts_calls(thread->context);
    if (UNLIKELY(goes_alone)) {
        timer->open.closed_ns = clock_now();
        flush_early(thread, how);
    }
    timer->open.closing = stamp(thread);
    if (LIKELY(!goes_alone))
        timer->open.closed_ns = clock_now();
}

/*
 * llvmpipe frees a scene's bins only when it uses the scene again, and takes the first idle one.
 * Those that splits filled would hold megabytes of the app's heap for ever, so empty ones are
 * queued behind the app's work. That fails if the work ends first, and so is tried several times.
 */
COLD static void release_spare_scenes(struct thread *thread)
{
    struct timer *timer = &thread->context->timer;
    timer->releases_due--;
    for (int scene = 0; scene <= MIN(timer->most_segments, DRIVER_SCENES - 2); scene++) {
        flush_early(thread, CLOSE_AND_FLUSH);
        pool_return(&timer->pool, stamp(thread));
    }
}

HOT void timer_close(struct thread *thread, enum closing how)
{
    struct context *context = thread->context;
    struct timer *timer = &context->timer;
    struct segment *segment = &timer->open;
    bool deferred = timer->quirks->deferred;
    if (!timer->is_open)
        return;
    if (UNLIKELY(how == CLOSE_SPLIT) && timer->stay.is_flat && may_step_down(timer)) {
        stay_merge_passes(thread);
        return;
    }
    timer->is_open = timer->access_is_unstamped = false;
    context->changed = true;
    if (UNLIKELY(segment->compute) && deferred)
        return; /* timer_dispatched has done it */
    int64_t began_ns = how == CLOSE_SPLIT ? clock_now() : 0;
    if (how == CLOSE_UNMEASURED)
        note_missing(thread, GPU_APP_STATE);
    else if (submission_is_hidden(context, how))
        note_missing(thread, GPU_THREADED_DRIVER);
    else if (deferred || segment->opening)
        place_closing_stamp(thread, how);
    if (!segment->closing) {
        note_missing(thread, GPU_APP_STATE);
        pool_return(&timer->pool, segment->opening);
        return;
    }
    enqueue(thread, *segment);
    if (how == CLOSE_SPLIT) {
        timer->split_cost_ns +=
            timer->quirks->split_cost_ns + MIN(segment->closed_ns - began_ns, 100 * MICROSECOND);
        timer->most_segments = MAX(timer->most_segments, (int)thread->work.counts.gpu_segments);
    }
    if (how == CLOSE_AT_FLUSH && timer->releases_due)
        release_spare_scenes(thread);
    if (deferred && (how != CLOSE_AT_FLUSH || timer->stay.is_flat))
        flush_early(thread, how);
}

void timer_dispatched(struct call *call)
{
    struct timer *timer = &call->context->timer;
    if (!timer->is_open || !timer->quirks->deferred)
        return;
    /* A first dispatch also compiles, and a threaded driver runs it later. */
    if (call->context->gl.threaded || call->class == CLASS_FIRST_USE)
        note_missing(call->thread,
                     call->context->gl.threaded ? GPU_THREADED_DRIVER : GPU_APP_STATE);
    else
        enqueue(call->thread, (struct segment){.compute = true,
                                               .program = timer->open.program,
                                               .opened_ns = call->start_ns,
                                               .closed_ns = call->start_ns + call->duration_ns});
}

/* A flush for every small upload would cost too much, so the stamp goes in without one. */
void timer_before_access(struct call *call)
{
    struct context *context = call->context;
    struct timer *timer = &context->timer;
    if (timer->level == TIMING_DRAW)
        timer_close(call->thread, CLOSE_AND_FLUSH);
    if (!timer->is_open || !timer->has_new_work || !timer->quirks->deferred ||
        timer->open.compute || context->gl.threaded || !context_accepts_calls(context))
        return;
    if (timer->stay.is_flat && !timer->open.has_app_query) {
        /* Only a draw can be using what the call touches. */
        timer->access_is_unstamped = call->thread->passes.visit.phase != PHASE_NONE;
        return;
    }
    struct segment segment = timer->open;
    segment.closing = stamp(call->thread);
    segment.settled_ns = segment.closed_ns = clock_now();
    timer->has_new_work = false;
    context->changed = true;
    if (segment.closing)
        enqueue(call->thread, segment);
}

void timer_before_detour(struct call *call)
{
    if (call->context->timer.stay.is_flat && !call->context->gl.threaded)
        timer_close(call->thread, CLOSE_AT_FLUSH);
    else
        timer_before_access(call);
}

void timer_before_read(struct call *call)
{
    const struct framebuffer_bindings *bound = &call->context->framebuffers;
    GLuint drawn_to = call->thread->passes.visit.target.framebuffer;
    if (bound->read == drawn_to || bound->draw != drawn_to)
        timer_before_detour(call);
    else
        timer_before_access(call);
}

/* If the call waited for the open segment's work, the closing stamp will not include it. */
static void judge_unstamped_access(struct call *call)
{
    int64_t wait_ns = call->context->gl.has_raster_threads ? call->off_cpu_ns : call->duration_ns;
    call->context->timer.access_is_unstamped = false;
    if (wait_ns >= NEGLIGIBLE_WAIT_NS)
        note_missing(call->thread, GPU_APP_STATE);
}

void timer_after_access(struct call *call)
{
    struct timer *timer = &call->context->timer;
    if (timer->access_is_unstamped && call->timed)
        judge_unstamped_access(call);
    if (timer->first == timer->end || !call->timed)
        return;
    struct segment *last = timer_segment(timer, timer->end - 1);
    if (last->settled_ns && last->settled_ns == last->closed_ns)
        last->settled_ns = call->start_ns + call->duration_ns + 1;
}

void timer_before_fence(struct call *call)
{
    timer_close(call->thread, CLOSE_AND_FLUSH);
}

static void judge_cost(struct context *context, int64_t now_ns)
{
    struct timer *timer = &context->timer;
    if (LIKELY(timer->judged_frames++ % JUDGED_FRAMES))
        return;
    int64_t cost = timer->split_cost_ns * PARTS_PER_MILLION / (now_ns - timer->judged_since_ns + 1);
    if (cost > PARTS_PER_MILLION / 100) {
        timer->level = TIMING_FRAME;
        timer->releases_due = timer->quirks->deferred ? RELEASE_TRIES : 0;
        record_event(
            (struct record_event){.kind = EVENT_STEP_DOWN, .id = context->id, .value = cost});
    }
    timer->split_cost_ns = 0;
    timer->judged_since_ns = now_ns;
}

void timer_frame_ended(struct thread *thread)
{
    struct context *context = thread->context;
    struct timer *timer = &context->timer;
    if (UNLIKELY(timer->missing || context->in_primitive))
        return;
    timer->flushed = timer->end;
    timer_collect(thread);
    if (UNLIKELY(context->gl.threaded) && !context->lost)
        pool_stock(&timer->pool, &context->gl);
    if (may_step_down(timer))
        judge_cost(context, thread->last_clock_ns);
}

static void yield_name(struct segment *segment, GLuint name)
{
    if (segment->opening != name && segment->closing != name)
        return;
    *(segment->opening == name ? &segment->opening : &segment->closing) = 0;
    segment->missing = GPU_APP_STATE;
}

void queries_yield(struct context *context, GLsizei count, const GLuint *names)
{
    struct timer *timer = &context->timer;
    for (GLsizei i = 0; names && i < count; i++) {
        if (!names[i] || context->in_primitive ||
            !pool_give_up(&timer->pool, &context->gl, names[i]))
            continue;
        yield_name(&timer->open, names[i]);
        for (uint32_t at = timer->first; at != timer->end; at++)
            yield_name(timer_segment(timer, at), names[i]);
    }
}
