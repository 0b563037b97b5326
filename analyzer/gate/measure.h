/* The steps of making a digest. Only digest.c and the measure_*.c files use this header. */
#pragma once

#include "analyzer/gate/digest.h"
#include "analyzer/run/run.h"

/* A scene being measured. */
struct tally {
    struct figures *figures;
    const struct window *window;
    GArray *frames; /* uint32_t: the indices of those that count */
    double worst_hitch_ms;
    double counted_frames; /* those with a count of fragments */
    const struct frame *last_counted;
    double typical_gpu_us; /* slower frames are left out of the passes' times */
};

struct measurement {
    struct run *run;
    GPtrArray *tallies;
    GHashTable
        *by_window; /* a struct window to an array with the tally, or nullptr, of each frame */
    bool with_shares, with_details;
};

/* nullptr for a frame that counts nowhere. Startup's frames have a tally, but are not in its list.
 */
struct tally *tally_of(const struct measurement *measurement, const struct window *window,
                       const struct frame *frame);
/* The result, which is nullptr for a value of nothing, lasts until the next call. */
struct share *share_add(struct figures *figures, enum metric metric, const char *kind,
                        const char *name, double value);

void measure_frames(const struct measurement *measurement, struct tally *tally);
void measure_hitches(const struct measurement *measurement);
void measure_compiles(const struct measurement *measurement);
void measure_objects(const struct measurement *measurement, struct tally *tally);
void measure_machine(const struct measurement *measurement);
void measure_sync_calls(struct measurement *measurement);
void measure_passes(const struct measurement *measurement);
void measure_overdraw(const struct measurement *measurement);

static inline const struct frame *tally_frame(const struct tally *tally, size_t i)
{
    return &tally->window->frames[g_array_index(tally->frames, uint32_t, i)];
}
