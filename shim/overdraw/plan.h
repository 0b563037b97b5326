/* Which frames of each window are sampled. */
#pragma once

#include "shim/frames/thread.h"
#include "shim/overdraw/sample.h"

/* Says whose frame the thread's present work will be, if that frame is sampled. */
bool plan_wants(const struct thread *thread, struct owner *owner);
