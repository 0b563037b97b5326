/* The watchdog's sleep, which notices when the whole process has stood still. */
#pragma once

#include "shim/base/descriptor.h"

/* Starts zeroed. */
struct pause_watch {
    struct descriptor schedstat;
    int64_t woke_ns;
    int64_t read_ns, run_delay_ns, process_cpu_ns;
};

/* Sleeps. True if the process was stopped, frozen or suspended since the last call. */
bool pause_watch_sleep(struct pause_watch *watch, int64_t period_ns);
