/* Which frames of each window are sampled. */
#pragma once

#include "shim/frames/thread.h"

/* For the thread's present work. `window` is 0 for the first frame of the first to be swapped. */
bool plan_wants(const struct thread *thread, int64_t *window, int64_t *frame);
