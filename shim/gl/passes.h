/*
 * Splits a thread's work into passes. A visit is a stay in one target and debug group, up to the
 * next clear; within it, passes are phases that mostly run in one order.
 */
#pragma once

#include "shim/gl/framebuffers.h"

enum { MAX_PASSES = 128, MAX_RENDERED = 32 };

enum phase {
    PHASE_NONE, /* nothing but clears and copies so far */
    PHASE_BACKGROUND,
    PHASE_OPAQUE,
    PHASE_TRANSMISSIVE,
    PHASE_BLENDED,
    PHASE_OVERLAY, /* this and the next have no depth test, and may come at any point */
    PHASE_PICTURE, /* draws a picture made earlier in the frame */
    PHASE_COMPUTE,
    PHASE_COUNT
};

struct pass_row {
    int64_t vertices, instances;
    int64_t unknown; /* negative once a draw has had no known size */
    int64_t draws, draws_after_change, program_switches;
    uint64_t likeness; /* what it shares with the passes that its ordinal counts */
    uint64_t target;   /* its identity */
    int width, height;
    int64_t id, redundant_binds;
};

struct pass_list {
    struct visit {
        bool active, wrote_depth;
        struct target target;
        uint64_t group;
        char group_path[GROUP_PATH_SIZE];
        enum phase phase, furthest;
        struct pass_row *rows[PHASE_COUNT]; /* its passes so far */
        unsigned transfer_traits;
    } visit;
    int row_count, rendered_count;
    uint64_t rendered_names;              /* a bit for each, by its remainder */
    struct pass_row rows[MAX_PASSES + 1]; /* the last takes what belongs to no pass */
    struct rendered {
        uint32_t texture;
        float aspect;
    } rendered[MAX_RENDERED];
};

struct call;
struct thread;

void passes_restart(struct thread *thread);
/* Records the rows, as part of this frame. */
void passes_record(struct thread *thread, int64_t window, int64_t frame);
void passes_end_visit(struct thread *thread);
int64_t passes_current_id(struct thread *thread);
/* The texture now holds a picture made in this frame. */
void passes_note_rendered(struct thread *thread, uint32_t texture, int width, int height);

static inline bool passes_may_have_rendered(const struct pass_list *passes, uint32_t texture)
{
    return passes->rendered_names >> texture % 64 & 1;
}

/*
 * Before a draw or dispatch whose state may have changed: finds its pass and opens a segment. True
 * if the visit is as it was, and would be for any other textures that were not rendered to.
 */
bool pass_for_draw(struct thread *thread, uint32_t texture_units, bool compute);
/* Before other work on the current target. */
void pass_touch(struct call *call);
void pass_clear(struct call *call);
void pass_copy(struct call *call);
