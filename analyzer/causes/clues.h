/* The slow calls, shader build steps and waits that fall in or just before a hitch. */
#pragma once

#include "analyzer/causes/usage.h"

/* How many frames before a hitch its origin may lie: a GPU runs that far behind. */
enum { LEAD_FRAMES = 3 };

struct clue {
    double start_us, us, off_cpu_us;
    uint32_t thread;
    enum meter meter; /* that counted its time; TIME_BLOCKED for any wait */
    enum record_type type;
    union {
        struct record_slow_call call;
        struct record_build build;
        struct record_wait wait;
    };
};

/* In order of time. */
struct clues {
    const struct clue *first, *end;
};

/* Returns a GArray of struct clue. */
GArray *clues_gather(struct run *run);
/* Those of any thread that began in these frames. */
struct clues clues_in(const GArray *all, const struct window *window, struct span frames);
/* Widens a range to earlier clues, which may still have been running at its start. */
struct clues clues_with_earlier(const GArray *all, struct clues clues);

static inline double clue_end_us(const struct clue *clue)
{
    return clue->start_us + clue->us;
}

static inline bool clue_is_step(const struct clue *clue, enum build_step step)
{
    return clue->type == RECORD_build && clue->build.step == step;
}

static inline bool clue_is_wait_outside_gl(const struct clue *clue)
{
    return clue->type == RECORD_wait && !clue->wait.call.size;
}

/* What the call's time is at face value, if it is shader or upload work; else CAUSE_UNKNOWN. */
enum cause clue_loading_cause(const struct clue *clue);
/* Whether a wait's busy thread is one of a software GPU's, or a threaded driver's. */
bool clue_waits_for_rasterizer(const struct clue *clue);
bool clue_waits_for_driver(const struct clue *clue);
