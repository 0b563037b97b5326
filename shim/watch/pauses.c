#include "shim/watch/pauses.h"

#include "shim/frames/usage.h"

#include <errno.h>
#include <signal.h>

static constexpr int64_t STANDSTILL_NS = 50 * MILLISECOND;
/* The readings cost more than the rest of a tick. An old one can hide a short standstill, but
 * cannot invent one. */
static constexpr int64_t READING_PERIOD_NS = 40 * MILLISECOND;

/* Linux interrupts sigtimedwait when a stopped or frozen process goes on, with no handler set. */
static bool sleep_is_interrupted(int64_t period_ns)
{
    sigset_t none;
    sigemptyset(&none);
    struct timespec period = timespec_of(period_ns);
    return sigtimedwait(&none, nullptr, &period) < 0 && errno == EINTR;
}

bool pause_watch_sleep(struct pause_watch *watch, int64_t period_ns)
{
    struct pause_watch before = *watch;
    bool interrupted = sleep_is_interrupted(period_ns);
    watch->woke_ns = clock_now();
    int64_t late_ns = watch->woke_ns - before.woke_ns - period_ns;
    if (late_ns < TICK_NS && watch->woke_ns - watch->read_ns < READING_PERIOD_NS)
        return false;
    watch->read_ns = watch->woke_ns;
    watch->run_delay_ns = thread_run_delay_ns(&watch->schedstat);
    watch->process_cpu_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    if (!before.woke_ns || late_ns < TICK_NS)
        return false;
    /* A stop that comes while this thread is awake, or a paused virtual machine, interrupts
     * nothing. It shows as time in which no thread ran, and this one did not wait for a core. */
    int64_t unexplained_ns = late_ns - (watch->run_delay_ns - before.run_delay_ns);
    return interrupted || (unexplained_ns > STANDSTILL_NS &&
                           watch->process_cpu_ns - before.process_cpu_ns < unexplained_ns / 2);
}
