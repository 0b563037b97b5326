/* Turns the watchdog's samples of an overdue thread into `wait` records. */
#pragma once

#include "shim/frames/thread.h"
#include "shim/watch/syscall.h"

/* Starts zeroed. */
struct waiting {
    int thread_id; /* 0 between waits */
    uint32_t call;
    int64_t due_ns, from_ns, until_ns, process_cpu_ns;
    struct syscall_sample sample;
    struct buffer rivals; /* the other threads, and their CPU time when the wait began */
    int busy_thread;
    int64_t busy_cpu_ns;
    char busy_name[32];
};

void waiting_sample(struct waiting *waiting, const struct thread_view *view, int64_t now_ns);
