/*
 * llvmpipe has a quicker path, which rounds differently, for a tile that gets nothing but
 * rectangles between two flushes. It serves flat targets: those with 8-bit colour and no depth
 * buffer. A stamp among the drawing would turn it off, and a flush among it could turn it on.
 */
#pragma once

#include "shim/gl/framebuffers.h"

/* A thread's time on one target, within one frame. */
struct target_stay {
    bool is_flat;
    bool merges_passes; /* a split was left out, so no segment of it stands for a pass */
    uint32_t first_segment;
};

struct thread;

/* The target is the bound one, and no segment on the last is open. */
void stay_begin(struct thread *thread, const struct target *target);
void stay_merge_passes(struct thread *thread);
