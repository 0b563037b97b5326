/* The one clock of a trace, and the coarse tick that stands in for it on the hot path. */
#pragma once

#include "shim/base/base.h"

#include <time.h>

static constexpr int64_t MICROSECOND = 1000;
static constexpr int64_t MILLISECOND = 1000 * MICROSECOND;
static constexpr int64_t SECOND = 1000 * MILLISECOND;
static constexpr int64_t TICK_NS = 5 * MILLISECOND;

/* UNMEASURED if the clock is gone, as a finished thread's is. */
static inline int64_t clock_read(clockid_t clock)
{
    struct timespec time;
    return UNLIKELY(clock_gettime(clock, &time)) ? UNMEASURED : time.tv_sec * SECOND + time.tv_nsec;
}

static inline int64_t clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

/* The kernel's name for a thread's CPU clock; libc gives it only for a pthread_t. */
static inline clockid_t thread_cpu_clock(int thread_id)
{
    return (clockid_t)(~(unsigned)thread_id << 3 | 6);
}

static inline struct timespec timespec_of(int64_t ns)
{
    return (struct timespec){ns / SECOND, ns % SECOND};
}

static inline int64_t to_us(int64_t ns)
{
    return UNLIKELY(ns < 0) ? UNMEASURED : (ns + MICROSECOND / 2) / MICROSECOND;
}

/* Set by the watchdog: the time of its last tick, with a count of ticks in the low byte. */
extern _Atomic uint64_t clock_tick __attribute__((visibility("hidden")));

static inline uint64_t tick_after(uint64_t tick, int64_t now_ns)
{
    return ((uint64_t)now_ns & ~UINT64_C(0xff)) | (uint8_t)(tick + 1);
}

/* Two ticks prove that a whole period has passed. */
static inline bool ticks_span_a_period(uint64_t before, uint64_t after)
{
    return before && (uint8_t)(after - before) != 1 && after != before;
}
