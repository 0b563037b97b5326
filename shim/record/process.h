/* The life of the recording: load, first context, fork and exit. */
#pragma once

#include "format/options.h"
#include "shim/base/clock.h"

/* Fixed once process_is_traced has returned. */
extern struct process {
    struct options options;
    char *start_folder, *state_folder, *run_list;
    int pid;
    int64_t started_ns;
    /* libc's own: Chromium's asks another process, through a descriptor that our threads lack. */
    _Atomic(void *) localtime_r;
} process __attribute__((visibility("hidden")));

/* False in a second copy of the shim, which then only forwards. */
bool process_is_traced(void);
/* Brackets an app thread's use of GL. The shim's threads run in between, and never outlive the
 * app's: that would keep a process alive after its main thread's pthread_exit. */
void process_thread_joined(void);
void process_thread_left(void);
/* True once the calling thread is in exit, where the driver may be half torn down: Mesa's
 * glReadPixels then crashes. */
bool process_thread_is_ending(void);

static inline int64_t trace_time_us(int64_t clock_ns)
{
    return to_us(MAX(clock_ns - process.started_ns, 0));
}

static inline int64_t process_budget_ns(void)
{
    return (int64_t)(SECOND / process.options.target_fps);
}
