/*
 * GPU time, from timestamp queries. A context's work is cut into segments: one opens with the first
 * work after the last one closed, and closes before anything that flushes. Results are read frames
 * later, and never waited for. All of these act on the thread's current context.
 */
#pragma once

#include "format/options.h"
#include "shim/gpu/flat.h"
#include "shim/gpu/pool.h"
#include "shim/gpu/quirks.h"

struct segment {
    GLuint opening, closing; /* query names; 0 for none */
    uint32_t ticket;
    bool compute;
    bool has_app_query; /* which has the same effect on a flat target as a stamp */
    enum gpu_missing missing;
    int64_t pass, program;
    int64_t opened_ns, closed_ns;
    int64_t settled_ns;       /* not 0: it ran by then, or else it runs with the next segment */
    int64_t begin_ns, end_ns; /* on the GPU, once read */
};

struct timer {
    enum gpu_timing level;
    enum gpu_missing missing; /* why there are no times at all */
    const struct quirks *quirks;
    struct query_pool pool;

    bool is_open, has_new_work;
    bool access_is_unstamped;
    struct target_stay stay;
    struct segment open;
    struct segment *queue;                          /* a ring of those awaiting results */
    uint32_t first, unread, flushed, end, capacity; /* positions, in this order, and its size */

    uint64_t clock_mask, reference_stamp;
    int64_t reference_ns, gpu_free_ns;
    bool disjoint_for_app;
    int64_t last_finished_pass;

    int64_t split_cost_ns, judged_since_ns;
    int judged_frames;
    int most_segments, releases_due; /* see release_spare_scenes */
};

enum closing {
    CLOSE_AT_FLUSH,  /* the app's call is about to flush */
    CLOSE_AND_FLUSH, /* it may not */
    CLOSE_SPLIT,     /* only to time passes or draws apart */
    CLOSE_UNMEASURED,
};

struct call;
struct context;
struct thread;

void timer_init(struct context *context);
/* Makes no GL call: queries go with their context. */
void timer_finish(struct context *context);
/* Gives up on every result that is still to come. */
void timer_abandon(struct context *context, enum gpu_missing reason);

/* Before work for the GPU. */
void timer_open(struct thread *thread, bool compute);
void timer_close(struct thread *thread, enum closing how);
/* After a dispatch. */
void timer_dispatched(struct call *call);
/* Around a call that flushes only if it touches what the GPU is using. */
void timer_before_access(struct call *call);
void timer_after_access(struct call *call);
/* In place of timer_before_access: for a call that draws elsewhere, and one that reads pixels. */
void timer_before_detour(struct call *call);
void timer_before_read(struct call *call);
void timer_before_fence(struct call *call);

void timer_frame_ended(struct thread *thread);
/* Records the results that have arrived. */
void timer_collect(struct thread *thread);

/* Reading the flag clears it, so the app and the shim each keep what they saw for the other. */
bool timer_app_read_disjoint(struct context *context, bool from_driver);
/* The app is using these query names, which it need not have generated. */
void queries_yield(struct context *context, GLsizei count, const GLuint *names);

static inline struct segment *timer_segment(const struct timer *timer, uint32_t position)
{
    return &timer->queue[position & (timer->capacity - 1)];
}
