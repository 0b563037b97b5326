/* Reading the stamps that timer.c placed. */
#include "shim/gpu/timer.h"

#include "shim/frames/context.h"
#include "shim/frames/loss.h"
#include "shim/frames/thread.h"
#include "shim/gpu/governor.h"
#include "shim/gpu/shared_queue.h"
#include "shim/record/recorder.h"

static constexpr int64_t CALIBRATION_PERIOD_NS = SECOND;
static constexpr int64_t CALIBRATION_ERROR_NS = 100 * MICROSECOND;
static constexpr int64_t GIVE_UP_NS = 10 * SECOND;
/* How far two clocks may disagree before a result is called impossible. */
static constexpr int64_t CLOCK_SLACK_NS = 2 * MILLISECOND;
/* The GPU may have waited for the app for this long, or for a tenth of a segment. */
static constexpr int64_t TOLERATED_WAIT_NS = 500 * MICROSECOND;
#define NO_STAMP UINT64_C(0xfffffffffffffff1)

COLD static void calibrate(struct context *context)
{
    struct timer *timer = &context->timer;
    /* The first try may have to wait for a threaded driver. */
    for (int attempt = 0; attempt < 3; attempt++) {
        GLint64 stamp = 0;
        int64_t before_ns = clock_now();
        context->gl.GetInteger64v(GL_TIMESTAMP, &stamp);
        timer->reference_ns = clock_now();
        timer->reference_stamp = stamp;
        if (timer->reference_ns - before_ns < CALIBRATION_ERROR_NS)
            return;
    }
}

/* The counter wraps, so the nearer of the two readings is taken. */
static int64_t cpu_time_of(const struct timer *timer, uint64_t stamp)
{
    uint64_t ahead = (stamp - timer->reference_stamp) & timer->clock_mask;
    if (ahead > timer->clock_mask / 2)
        ahead |= ~timer->clock_mask;
    return (int64_t)(timer->reference_ns + ahead);
}

static uint64_t read_stamp(struct context *context, GLuint query)
{
    GLuint64 stamp = NO_STAMP;
    context->gl.GetQueryObjectui64v(query, GL_QUERY_RESULT, &stamp);
    return stamp;
}

static bool has_arrived(struct context *context, const struct segment *segment)
{
    GLuint available = !segment->closing;
    if (!available)
        context->gl.GetQueryObjectuiv(segment->closing, GL_QUERY_RESULT_AVAILABLE, &available);
    return available;
}

static bool is_in_the_future(const struct thread *thread, int64_t time_ns)
{
    return UNLIKELY(time_ns > thread->last_clock_ns + CLOCK_SLACK_NS) &&
           time_ns > clock_now() + CLOCK_SLACK_NS;
}

static enum gpu_missing measure(const struct thread *thread, struct segment *segment)
{
    struct context *context = thread->context;
    struct timer *timer = &context->timer;
    segment->begin_ns = segment->opened_ns;
    segment->end_ns = segment->closed_ns;
    if (UNLIKELY(segment->missing || !segment->closing))
        return segment->missing;
    uint64_t stamp = read_stamp(context, segment->closing);
    /* A lost context calls every result available, and gives none. */
    if (stamp == NO_STAMP)
        return GPU_CONTEXT_LOST;
    segment->end_ns = cpu_time_of(timer, stamp);
    if (UNLIKELY(segment->end_ns < segment->opened_ns - CLOCK_SLACK_NS ||
                 is_in_the_future(thread, segment->end_ns)))
        return GPU_BAD_CLOCK;
    if (timer->quirks->deferred) {
        if (UNLIKELY(segment->settled_ns) && segment->end_ns > segment->settled_ns)
            segment->end_ns = segment->closed_ns;
        segment->begin_ns = MIN(MAX(segment->closed_ns, timer->gpu_free_ns), segment->end_ns);
        timer->gpu_free_ns = MAX(timer->gpu_free_ns, segment->end_ns);
        if (segment->end_ns != segment->closed_ns)
            shared_queue_note_end(segment->end_ns);
        return GPU_MEASURED;
    }
    segment->begin_ns = cpu_time_of(timer, read_stamp(context, segment->opening));
    if (segment->begin_ns > segment->end_ns ||
        segment->begin_ns < segment->opened_ns - CLOCK_SLACK_NS)
        return GPU_BAD_CLOCK;
    /* While the app was still adding to the segment, the GPU may have run out of work. */
    int64_t busy_ns = segment->end_ns - segment->begin_ns;
    int64_t doubtful_ns = MIN(segment->closed_ns - segment->begin_ns, busy_ns);
    return doubtful_ns > MAX(TOLERATED_WAIT_NS, busy_ns / 10) ? GPU_INCLUDES_WAIT : GPU_MEASURED;
}

static void record_segment(const struct segment *segment)
{
    enum gpu_missing missing = segment->missing;
    struct ticket ticket;
    if (!ticket_look_up(segment->ticket, &ticket))
        return;
    int64_t submit_ns = MIN(segment->closed_ns, missing ? INT64_MAX : segment->end_ns);
    int64_t busy_ns = segment->end_ns - segment->begin_ns;
    bool ended = !missing || missing == GPU_INCLUDES_WAIT;
    RECORD_NOW(gpu_segment, ticket.window, ticket.frame, segment->pass, segment->program,
               segment->compute, missing, to_us(MAX(submit_ns - ticket.start_ns, 0)),
               missing ? UNMEASURED : to_us(busy_ns),
               ended ? to_us(MAX(segment->end_ns - submit_ns, 0)) : UNMEASURED);
    if (!missing)
        governor_gpu_time(ticket.window, ticket.frame, busy_ns);
}

/* Those that have been read. A `now_ns` of INT64_MAX waits for no other context. */
static void record_segments(struct context *context, int64_t now_ns)
{
    struct timer *timer = &context->timer;
    bool deferred = timer->quirks && timer->quirks->deferred;
    if (deferred)
        shared_queue_note_unread(context->id, timer->unread == timer->end
                                                  ? 0
                                                  : timer_segment(timer, timer->unread)->closed_ns);
    for (; timer->first != timer->unread; timer->first++) {
        struct segment *segment = timer_segment(timer, timer->first);
        if (deferred && !segment->compute && !segment->missing) {
            int64_t free_ns = shared_queue_end_before(context->id, segment->end_ns, now_ns);
            if (free_ns == UNMEASURED)
                return;
            segment->begin_ns = MAX(segment->begin_ns, free_ns);
        }
        record_segment(segment);
    }
}

COLD static void note_disjoint(struct timer *timer)
{
    timer->open.missing = GPU_DISJOINT;
    for (uint32_t at = timer->unread; at != timer->end; at++)
        timer_segment(timer, at)->missing = GPU_DISJOINT;
    timer->reference_ns = 0;
    timer->reference_stamp = 0;
}

bool timer_app_read_disjoint(struct context *context, bool from_driver)
{
    bool seen = from_driver || context->timer.disjoint_for_app;
    if (from_driver)
        note_disjoint(&context->timer);
    context->timer.disjoint_for_app = false;
    return seen;
}

static void check_disjoint(struct context *context)
{
    GLint disjoint = 0;
    if (context->gl.es)
        context->gl.GetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
    if (disjoint) {
        context->timer.disjoint_for_app = true;
        note_disjoint(&context->timer);
    }
}

/* False if it, and so every later segment, has to wait. */
static bool read_next(struct thread *thread)
{
    struct context *context = thread->context;
    struct timer *timer = &context->timer;
    struct segment *segment = timer_segment(timer, timer->unread);
    if (segment->ticket == thread->work.ticket)
        return false;
    enum gpu_missing missing = GPU_NEVER_ARRIVED;
    if (LIKELY(has_arrived(context, segment))) {
        missing = measure(thread, segment);
        if (missing == GPU_CONTEXT_LOST) {
            context_lost(context, "a timer query gave no result");
            return false;
        }
        timer->last_finished_pass = segment->pass > 0 ? segment->pass : timer->last_finished_pass;
    } else if (thread->last_clock_ns - segment->closed_ns < GIVE_UP_NS) {
        return false;
    }
    segment->missing = missing;
    pool_return(&timer->pool, segment->opening);
    pool_return(&timer->pool, segment->closing);
    segment->opening = segment->closing = 0;
    timer->unread++;
    return true;
}

HOT void timer_collect(struct thread *thread)
{
    struct context *context = thread->context;
    struct timer *timer = &context->timer;
    if (UNLIKELY(timer->first == timer->flushed || context->in_primitive || context->lost))
        return;
    /* With a query buffer bound, our pointers would be taken for offsets into it. */
    GLuint query_buffer = buffer_bound_to(context, GL_QUERY_BUFFER);
    if (UNLIKELY(query_buffer))
        context->gl.BindBuffer(GL_QUERY_BUFFER, 0);
    check_disjoint(context);
    if (!timer->quirks->deferred &&
        thread->last_clock_ns - timer->reference_ns >= CALIBRATION_PERIOD_NS)
        calibrate(context);
    while (timer->unread != timer->flushed && read_next(thread))
        continue;
    if (UNLIKELY(query_buffer))
        context->gl.BindBuffer(GL_QUERY_BUFFER, query_buffer);
    record_segments(context, thread->last_clock_ns);
}

void timer_abandon(struct context *context, enum gpu_missing reason)
{
    struct timer *timer = &context->timer;
    for (; timer->unread != timer->end; timer->unread++)
        timer_segment(timer, timer->unread)->missing = reason;
    record_segments(context, INT64_MAX);
    timer->flushed = timer->end;
}
