#include "demo/pace.h"

#include <errno.h>
#include <stdint.h>
#include <time.h>

static const int64_t ns_per_second = 1000000000;

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * ns_per_second + now.tv_nsec;
}

static void sleep_until(int64_t deadline_ns)
{
    struct timespec deadline = {deadline_ns / ns_per_second, deadline_ns % ns_per_second};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, nullptr) == EINTR)
        ;
}

void pace_sleep_ms(int milliseconds)
{
    sleep_until(now_ns() + milliseconds * (ns_per_second / 1000));
}

void pace_limit(int fps)
{
    static int64_t deadline_ns;
    int64_t now = now_ns();
    deadline_ns += ns_per_second / fps;
    if (deadline_ns > now)
        sleep_until(deadline_ns);
    else
        deadline_ns = now;
}
