#include "shim/frames/call.h"

#include "shim/entry/dispatch.h"
#include "shim/gl/debug.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"

static constexpr int64_t SLOW_CALL_NS = MILLISECOND;
static constexpr int64_t OUTLIER_NS = 100 * MICROSECOND;
/* The CPU clock costs a system call, so a shorter call is taken to have been running throughout,
 * and a reading this fresh serves as the one before a call. */
static constexpr int64_t OFF_CPU_RESOLUTION_NS = 100 * MICROSECOND;

HOT void call_time(struct call *call, enum call_class class)
{
    call->class = class;
    if (UNLIKELY(call->timed))
        return;
    call->timed = true;
    call->skip = call->explained = call->is_sample = call->is_large = call->repeating = false;
    call->errno_address = &errno;
    call->app_errno = errno;
    call->weight = 1;
    call->duration_ns = call->off_cpu_ns = 0;
    call->subject =
        (struct subject){.bytes = UNMEASURED, .width = UNMEASURED, .height = UNMEASURED};
    call->object = nullptr;
    call->again = nullptr;
}

void call_time_as_sample(struct call *call, enum call_class class, int32_t weight)
{
    call_time(call, class);
    call->is_sample = true;
    call->weight = weight;
}

struct text call_name(const struct call *call)
{
    return text_of(hook_names + call->name);
}

/* Another preload, or a signal handler that shuts GL down, calls from inside a hook that may hold
 * our locks. But a longjmp out of the driver also leaves the mark, and tracing must then go on. */
static bool is_inside_a_hook(const struct thread *thread, const struct call *call)
{
    enum { SIGNAL_FRAME_BYTES = 1024, SAME_STACK_BYTES = 1 << 20 };
    const struct call *outer = thread->outer_call;
    uintptr_t depth = (uintptr_t)outer - (uintptr_t)call;
    return UNLIKELY(PEEK(*thread->call)) &&
           depth >= (thread->in_system_call ? 1 : SIGNAL_FRAME_BYTES) && depth < SAME_STACK_BYTES &&
           outer->thread == thread && outer->name == PEEK(*thread->call);
}

HOT bool call_enter_system(struct call *call, enum shape shape)
{
    struct thread *thread = call->thread;
    if (UNLIKELY(shape == SHAPE_LOOKUP)) {
        call->context = nullptr;
        return process_is_traced() && !(thread && PEEK(*thread->call));
    }
    if (thread && is_inside_a_hook(thread, call))
        return false;
    call_time(call, CLASS_DRAW);
    if (UNLIKELY(!thread)) {
        thread = call->thread = thread_join();
        errno = call->app_errno;
        if (!thread)
            return false;
    }
    call->context = thread->context;
    thread->outer_call = call;
    thread->in_system_call = true;
    POKE(*thread->call, call->name);
    return true;
}

static void refresh_off_cpu(struct meter *meter, int64_t now_ns)
{
    if (now_ns - meter->off_cpu_at_ns > OFF_CPU_RESOLUTION_NS)
        meter_read_off_cpu(meter, now_ns);
}

static int64_t off_cpu_during(struct meter *meter, int64_t duration_ns, int64_t now_ns)
{
    if (LIKELY(duration_ns < OFF_CPU_RESOLUTION_NS))
        return 0;
    int64_t off_cpu_ns = meter_read_off_cpu(meter, now_ns);
    return MIN(off_cpu_ns, duration_ns);
}

/* The last reading may be old: what came before the call is given the benefit of the doubt. */
static int64_t off_cpu_at_least(const struct call *call, int64_t now_ns)
{
    struct meter *meter = &call->thread->meter;
    int64_t before_call_ns = MAX(call->start_ns - meter->off_cpu_at_ns, 0);
    int64_t off_cpu_ns = meter_read_off_cpu(meter, now_ns) - before_call_ns;
    return MAX(MIN(off_cpu_ns, call->duration_ns), 0);
}

/* A large draw on a software renderer is long without any wait. */
static int64_t off_cpu_of_sample(const struct call *call, int64_t now_ns)
{
    bool is_usual = call->duration_ns < (call->is_large ? SLOW_CALL_NS : OFF_CPU_RESOLUTION_NS);
    return LIKELY(is_usual) ? 0 : off_cpu_at_least(call, now_ns);
}

HOT bool call_start(struct call *call)
{
    struct thread *thread = call->thread;
    int64_t now_ns = thread->last_clock_ns = clock_now();
    call->start_ns = now_ns - call->duration_ns; /* see call_extend */
    if (!call->is_sample)
        refresh_off_cpu(&thread->meter, now_ns);
    *call->errno_address = call->app_errno;
    return !call->skip;
}

HOT bool call_ran(struct call *call)
{
    struct thread *thread = call->thread;
    int64_t now_ns = thread->last_clock_ns = clock_now();
    if (LIKELY(!call->repeating)) {
        call->app_errno = *call->errno_address;
        int64_t own_ns = now_ns - call->start_ns - call->duration_ns;
        call->duration_ns += own_ns;
        call->off_cpu_ns += call->is_sample ? off_cpu_of_sample(call, now_ns)
                                            : off_cpu_during(&thread->meter, own_ns, now_ns);
    }
    return call->repeating = UNLIKELY(call->again) && call->again(call);
}

void call_note_stall(struct call *call)
{
    if (!call->context || !ticks_span_a_period(call->tick, PEEK(clock_tick)))
        return;
    struct thread *thread = call->thread;
    call_time(call, call->class);
    /* It began after the last time known before it, and before the tick that followed. */
    int64_t now_ns = clock_now(), earliest_ns = MAX((int64_t)call->tick, thread->last_clock_ns);
    int64_t latest_ns = MAX((int64_t)call->tick + TICK_NS, earliest_ns);
    call->start_ns = MIN((earliest_ns + latest_ns) / 2, now_ns);
    call->duration_ns = now_ns - call->start_ns;
    call->off_cpu_ns = off_cpu_at_least(call, now_ns);
    thread->last_clock_ns = now_ns;
}

static void add_time(struct usage *total, enum call_class class, int64_t ns, int64_t off_cpu_ns)
{
    total->class_ns[class] += ns;
    *(class == CLASS_SWAP ? &total->swap_off_cpu_ns : &total->calls_off_cpu_ns) += off_cpu_ns;
}

int64_t call_begin_wait(struct thread *thread)
{
    int64_t now_ns = clock_now();
    refresh_off_cpu(&thread->meter, now_ns);
    return now_ns;
}

void call_charge(struct thread *thread, enum call_class class, int64_t from_ns)
{
    struct meter *meter = &thread->meter;
    int64_t now_ns = thread->last_clock_ns = clock_now(), duration_ns = now_ns - from_ns;
    add_time(&meter->total, class, duration_ns, off_cpu_during(meter, duration_ns, now_ns));
}

void call_extend(struct call *call, int64_t from_ns)
{
    int64_t now_ns = clock_now();
    call->duration_ns += now_ns - from_ns;
    call->off_cpu_ns += off_cpu_during(&call->thread->meter, now_ns - from_ns, now_ns);
}

COLD static void record_slow_call(const struct call *call)
{
    const struct subject *subject = &call->subject;
    struct label label = label_of(call->thread->context, subject->kind, subject->object);
    RECORD_NOW(slow_call, trace_time_us(call->start_ns), to_us(call->duration_ns),
               to_us(call->off_cpu_ns), call->class, call->thread->id, subject->object,
               subject->program, subject->bytes, subject->width, subject->height, stack_capture(),
               call_name(call), text_of(label.text));
}

HOT void call_account(struct call *call)
{
    struct thread *thread = call->thread;
    bool slow = call->duration_ns >= SLOW_CALL_NS;
    /* A wait is no guide to the calls that a sample stands for, nor is a time far above theirs. */
    bool is_outlier = UNLIKELY(slow) || (UNLIKELY(call->duration_ns >= OUTLIER_NS) &&
                                         call->duration_ns > 8 * thread->samples.usual_draw_ns);
    int64_t others_ns =
        is_outlier ? 0 : (call->duration_ns - call->off_cpu_ns) * (call->weight - 1);
    add_time(&thread->meter.total, call->class, call->duration_ns + others_ns, call->off_cpu_ns);
    POKE(thread->timed_calls, PEEK(thread->timed_calls) + 1);
    if (UNLIKELY(slow) && !call->explained && call->class != CLASS_SWAP)
        record_slow_call(call);
    *call->errno_address = call->app_errno;
}
