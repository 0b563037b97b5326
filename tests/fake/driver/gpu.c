/* The GPU's timeline and clock, and the calls that give it work. */
#include "tests/fake/driver/driver.h"

#include <errno.h>
#include <time.h>

enum { SECOND_NS = 1000000000 };

static _Atomic int64_t gpu_free_ns;
static int64_t loaded_ns;

__attribute__((constructor)) static void start_clock(void)
{
    loaded_ns = now_ns();
}

int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}

void sleep_until(int64_t ns)
{
    struct timespec end = {ns / SECOND_NS, ns % SECOND_NS};
    if (ns > now_ns())
        while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, nullptr) == EINTR)
            continue;
}

uint64_t gpu_skew_ns(void)
{
    return counts.swaps >= settings.DISJOINT_AT ? SECOND_NS : 0;
}

uint64_t gpu_clock(int64_t ns, uint64_t skew_ns)
{
    int64_t elapsed = ns - loaded_ns;
    uint64_t clock =
        settings.CLOCK_START_NS + elapsed + elapsed / 1000 * settings.DRIFT_PPM / 1000 + skew_ns;
    return settings.COUNTER_BITS < 64 ? clock % (UINT64_C(1) << settings.COUNTER_BITS) : clock;
}

int64_t submit(struct context *context)
{
    if (!context->batch_ns && !context->pending_count)
        return context->done_ns;
    int64_t now = now_ns(), free_ns = gpu_free_ns, start;
    do
        start = free_ns > now ? free_ns : now;
    while (!atomic_compare_exchange_weak(&gpu_free_ns, &free_ns, start + context->batch_ns));
    while (context->pending_count) {
        struct mark *mark = &context->marks[context->pending[--context->pending_count]];
        mark->ns += start;
        mark->pending = false;
    }
    context->done_ns = start + context->batch_ns;
    context->batch_ns = 0;
    return context->done_ns;
}

static void add_work(int64_t units)
{
    static atomic_flag hung = ATOMIC_FLAG_INIT;
    if (!settings.VERTEX_US && settings.HANG_AT == NEVER)
        return;
    struct context *context = context_for_call();
    context->batch_ns += units * settings.VERTEX_US * 1000;
    if (counts.swaps >= settings.HANG_AT && !atomic_flag_test_and_set(&hung))
        context->batch_ns += settings.HANG_MS * 1000000;
    if (settings.EAGER)
        submit(context);
}

void glDrawArrays(GLenum, GLint, GLsizei count)
{
    add_work(count);
}

void glDrawElements(GLenum, GLsizei count, GLenum, const void *)
{
    add_work(count);
}

void glDispatchCompute(GLuint num_groups_x, GLuint num_groups_y, GLuint num_groups_z)
{
    add_work((int64_t)num_groups_x * num_groups_y * num_groups_z);
}

void glFlush(void)
{
    submit(context_for_call());
}

void glFinish(void)
{
    sleep_until(submit(context_for_call()));
}
