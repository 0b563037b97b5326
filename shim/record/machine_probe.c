#include "shim/record/machine_probe.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { STEPS = 2000, TRIES = 3 };
enum { STAT_IDLE = 3, STAT_IO_WAIT = 4, STAT_COLUMNS = 8 };

static int64_t clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* The empty assembly keeps the compiler from folding the steps away. */
static void serial_steps(void)
{
    uint32_t value = 1;
    for (int i = 0; i < STEPS; i++) {
        value = (value * 2654435761u) ^ (value >> 13);
        __asm__ volatile("" : "+r"(value));
    }
}

static void parallel_steps(void)
{
    uint32_t a = 1, b = 2, c = 3, d = 4;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 2 * STEPS; i++) {
        a += 3, b ^= 5, c += 7, d ^= 9;
        __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
    }
}

/* The fastest try, because the first runs on a cold core and any may be interrupted. */
static int64_t fastest_ns(void steps(void))
{
    int64_t fastest = INT64_MAX;
    for (int i = 0; i < TRIES; i++) {
        int64_t start = clock_ns(CLOCK_MONOTONIC);
        steps();
        int64_t taken = clock_ns(CLOCK_MONOTONIC) - start;
        fastest = taken < fastest ? taken : fastest;
    }
    return fastest > 0 ? fastest : -1;
}

int64_t machine_probe_serial_ns(void)
{
    return fastest_ns(serial_steps);
}

int64_t machine_probe_parallel_ns(void)
{
    return fastest_ns(parallel_steps);
}

int64_t machine_probe_others_us(void)
{
    char line[256];
    int file = open("/proc/stat", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return -1;
    ssize_t size = read(file, line, sizeof line - 1);
    close(file);
    if (size < (ssize_t)sizeof "cpu ")
        return -1;
    line[size] = '\0';

    int64_t ticks = 0;
    char *at = line + sizeof "cpu";
    for (int column = 0; column < STAT_COLUMNS; column++) {
        int64_t value = strtoll(at, &at, 10);
        ticks += column == STAT_IDLE || column == STAT_IO_WAIT ? 0 : value;
    }
    int64_t others =
        ticks * (1000000 / sysconf(_SC_CLK_TCK)) - clock_ns(CLOCK_PROCESS_CPUTIME_ID) / 1000;
    return others >= 0 ? others : -1;
}
