/*
 * Measures the machine instead of the app, so that `gputrace compare` can tell a slower host from a
 * slower build. For the writer thread. Each function gives -1 if it could not measure.
 */
#pragma once

#include <stdint.h>

/* The time of a fixed chain of dependent steps, about 3 µs: it follows the clock speed. */
int64_t machine_probe_serial_ns(void);
/* The time of fixed independent steps, about 1 µs: it also grows while the core is shared. */
int64_t machine_probe_parallel_ns(void);
/* A running total of the CPU time of all other processes, and of other guests of the host. */
int64_t machine_probe_others_us(void);
