/* Where a thread's time has gone, as running totals. A frame's figures are a difference of two. */
#pragma once

#include "shim/base/clock.h"
#include "shim/base/descriptor.h"

struct usage {
    int64_t time_ns;
    int64_t thread_cpu_ns, main_cpu_ns, process_cpu_ns, run_delay_ns, idle_ns;
    int64_t sleeps, minor_faults, major_faults;
    int64_t class_ns[CLASS_COUNT], swap_off_cpu_ns, calls_off_cpu_ns;
};

/* Belongs to the thread that it measures. */
struct meter {
    struct usage total;    /* the class times are always current; the rest as of `time_ns` */
    int64_t off_cpu_ns;    /* wall time less CPU time */
    int64_t off_cpu_at_ns; /* when that was last read */
    int64_t off_cpu_at_delay_read_ns, off_cpu_in_calls_at_read_ns;
    int64_t memory_read_ns;
    struct descriptor schedstat, statm;
};

struct thread;

/* How long the calling thread has ever waited for a core. It keeps the file open. */
int64_t thread_run_delay_ns(struct descriptor *schedstat);

void meter_init(struct meter *meter);
void meter_finish(struct meter *meter);
/* Reads the CPU clock, and returns the time spent off the CPU since the last reading. */
int64_t meter_read_off_cpu(struct meter *meter, int64_t now_ns);
/* Brings all of `total` up to the time of the last meter_read_off_cpu. */
void meter_update(struct thread *thread);
/* Resident memory; UNMEASURED if it was read very recently. */
int64_t meter_memory_kb(struct meter *meter);
