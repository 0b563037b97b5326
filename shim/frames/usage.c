#include "shim/frames/usage.h"

#include "shim/frames/thread.h"
#include "shim/record/process.h"

#include <sys/resource.h>
#include <unistd.h>

/* Less time off the CPU than this cannot hide a run delay worth two more system calls. */
static constexpr int64_t RUN_DELAY_RESOLUTION_NS = 200 * MICROSECOND;
static constexpr int64_t MEMORY_PERIOD_NS = 10 * MILLISECOND;

/* Both files hold what is wanted in their second number. */
COLD static int64_t read_second_number(struct descriptor *file, const char *path)
{
    if (!descriptor_is_unchanged(file))
        *file = descriptor_open(path);
    char text[128];
    ssize_t size = pread(file->number, text, sizeof text - 1, 0);
    text[MAX(size, 0)] = 0;
    const char *space = strchr(text, ' ');
    return space ? strtoll(space, nullptr, 10) : UNMEASURED;
}

int64_t thread_run_delay_ns(struct descriptor *schedstat)
{
    return read_second_number(schedstat, "/proc/thread-self/schedstat");
}

static void read_run_delay(struct meter *meter)
{
    meter->total.run_delay_ns = thread_run_delay_ns(&meter->schedstat);
    meter->off_cpu_at_delay_read_ns = meter->off_cpu_ns;
}

void meter_init(struct meter *meter)
{
    *meter = (struct meter){};
    meter_read_off_cpu(meter, clock_now());
    read_run_delay(meter);
    meter->total.time_ns = meter->off_cpu_at_ns;
}

void meter_finish(struct meter *meter)
{
    descriptor_close(&meter->schedstat);
    descriptor_close(&meter->statm);
}

HOT int64_t meter_read_off_cpu(struct meter *meter, int64_t now_ns)
{
    int64_t before_ns = meter->off_cpu_ns;
    meter->off_cpu_ns = now_ns - clock_read(CLOCK_THREAD_CPUTIME_ID);
    meter->off_cpu_at_ns = now_ns;
    return MAX(meter->off_cpu_ns - before_ns, 0);
}

/* Of the time asleep outside GL, the share in which the watchdog saw a wait for input. */
static void add_idle_time(struct thread *thread, int64_t asleep_ns)
{
    if (LIKELY(!PEEK(thread->times_seen_asleep)))
        return;
    int64_t idle = atomic_exchange(&thread->times_seen_idle, 0);
    int64_t seen = atomic_exchange(&thread->times_seen_asleep, 0);
    thread->meter.total.idle_ns += MAX(asleep_ns, 0) / seen * MIN(idle, seen);
}

void meter_update(struct thread *thread)
{
    struct meter *meter = &thread->meter;
    struct usage *total = &meter->total;
    int64_t off_cpu_before_ns = total->time_ns - total->thread_cpu_ns;
    int64_t delay_before_ns = total->run_delay_ns;
    total->time_ns = meter->off_cpu_at_ns;
    total->thread_cpu_ns = meter->off_cpu_at_ns - meter->off_cpu_ns;
    total->main_cpu_ns = PEEK(thread->id) == process.pid
                             ? total->thread_cpu_ns
                             : clock_read(thread_cpu_clock(process.pid));
    total->process_cpu_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    struct rusage counters;
    getrusage(RUSAGE_THREAD, &counters);
    total->sleeps = counters.ru_nvcsw;
    total->minor_faults = counters.ru_minflt;
    total->major_faults = counters.ru_majflt;
    if (meter->off_cpu_ns - meter->off_cpu_at_delay_read_ns > RUN_DELAY_RESOLUTION_NS &&
        total->run_delay_ns != UNMEASURED)
        read_run_delay(meter);

    int64_t in_calls_ns = total->swap_off_cpu_ns + total->calls_off_cpu_ns;
    add_idle_time(thread, meter->off_cpu_ns - off_cpu_before_ns -
                              (in_calls_ns - meter->off_cpu_in_calls_at_read_ns) -
                              MAX(total->run_delay_ns - delay_before_ns, 0));
    meter->off_cpu_in_calls_at_read_ns = in_calls_ns;
}

int64_t meter_memory_kb(struct meter *meter)
{
    if (meter->total.time_ns - meter->memory_read_ns < MEMORY_PERIOD_NS)
        return UNMEASURED;
    meter->memory_read_ns = meter->total.time_ns;
    int64_t pages = read_second_number(&meter->statm, "/proc/thread-self/statm");
    return pages < 0 ? UNMEASURED : pages * (getpagesize() / 1024);
}
