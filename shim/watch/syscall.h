/* What system call a thread is in, read from /proc: no signal, and no help from the thread. */
#pragma once

#include "shim/base/base.h"

struct syscall_sample {
    enum wait_kind kind;
    char name[28], file[256];
};

/* False if /proc does not say. */
bool syscall_sample(int thread_id, struct syscall_sample *sample);
