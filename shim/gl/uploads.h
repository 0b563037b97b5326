/*
 * Which buffer calls are timed. Reading the clock costs more than a small upload does, so when a
 * frame has many, the later ones are sampled, for as long as none is seen to be slow.
 */
#pragma once

#include "shim/frames/call.h"

/* UNMEASURED bytes are always timed. */
void upload_begin(struct call *call, int64_t bytes);
void upload_end(struct call *call);

/* Giving a buffer new storage with no data touches few of its bytes. */
static inline int64_t allocation_effort(int64_t bytes, bool filled)
{
    return filled ? bytes : bytes / 64;
}
