/* Sums of the pass and GPU rows of some frames, by pass and by program. */
#pragma once

#include "analyzer/run/run.h"

#define PASS_COUNTS(X) \
    X(draws) X(vertices) X(instances) X(program_switches) X(redundant_binds) X(batchable_draws)

/* In place of an id: the GPU time of passes that were not timed apart. Its `frames` stay 0. */
enum { MERGED_PASSES = UNMEASURED };

struct pass_sums {
    int64_t window, id;
    double frames, gpu_frames; /* in which it ran, and in which its GPU time is known */
    double gpu_us, draws, vertices, instances, program_switches, redundant_binds, batchable_draws;
    int64_t last_frame, last_gpu_frame;
    double position;        /* summed over its frames: how many passes came before it */
    struct pass_sums *next; /* the one that last followed it */
};

struct program_sums {
    int64_t hash;
    double gpu_us, draws;
};

struct pass_tally {
    GPtrArray *passes; /* these two are in order of appearance */
    GPtrArray *programs;

    /* Private. */
    struct run *run;
    GHashTable *passes_by_key, *programs_by_hash;
    const struct window *only_window;
    const struct frame *first, *last;
    struct frame_cursor at;
    int position;
    struct pass_sums *latest;
};

/* Over all frames that count towards the windows' statistics. */
void pass_tally_run(struct pass_tally *tally, struct run *run);
/* Over these frames alone, which is quick. */
void pass_tally_span(struct pass_tally *tally, struct run *run, const struct window *window,
                     struct span span);
void pass_tally_finish(struct pass_tally *tally);
const struct pass_sums *pass_tally_find(const struct pass_tally *tally, int64_t window, int64_t id);
