/*
 * Which draws and buffer calls are timed. Reading the clock costs more than a small one does, so
 * where a frame has many they are sampled, at random so as not to fall into step with a pattern.
 */
#pragma once

#include "shim/base/base.h"

/* A thread's part. */
struct samples {
    int64_t large_draw; /* one with this many vertices is always timed */
    int32_t draws_until_timed;
    int32_t draw_weight; /* how many draws the next timed one stands for */
    int32_t uploads;     /* small ones, in this frame */
    bool had_slow_upload;
    uint8_t frames_of_many_draws, frames_of_many_uploads; /* in a row */
    uint32_t random;
    int64_t usual_draw_ns;
};

struct call;

void samples_restart(struct samples *samples);
void samples_note_frame(struct samples *samples, int64_t draws);
void samples_time_next_draw(struct samples *samples);

/* Before a draw that may be due for timing, and after one that was timed. */
void sample_draw(struct call *call, int64_t vertices);
void sample_draw_ended(struct call *call);

/* UNMEASURED bytes are always timed. */
void upload_begin(struct call *call, int64_t bytes);
void upload_end(struct call *call);

static inline bool draw_is_due_for_timing(const struct samples *samples, int64_t vertices)
{
    return samples->draws_until_timed <= 1 || vertices >= samples->large_draw;
}

/* Giving a buffer new storage with no data touches few of its bytes. */
static inline int64_t allocation_effort(int64_t bytes, bool filled)
{
    return filled ? bytes : bytes / 64;
}
