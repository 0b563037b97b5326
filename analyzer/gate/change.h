/* Judges every metric of every scene that two sets of runs have in common. */
#pragma once

#include "analyzer/gate/run_set.h"

struct change {
    const struct scene_runs *base, *new;
    enum metric metric;
    double before, after; /* NAN if that side did not measure it; the rest is then unset */
    struct shift shift;   /* a count has only its outcome */
};

struct conditions {
    bool interleaved; /* the sides ran in turns, so the machine's drift fell on both */
    bool same_driver;
};

/* An array of struct change, by scene and then by metric. It borrows from the scenes. */
GArray *changes_between(const GPtrArray *base_scenes, const GPtrArray *new_scenes,
                        struct conditions conditions);

/* One change. A count is judged, and a time is ready for shifts_judge. */
struct change change_of(const struct scene_runs *base, const struct scene_runs *new,
                        enum metric metric, struct conditions conditions);

static inline bool change_is_measured(const struct change *change)
{
    return change->before >= 0 && change->after >= 0;
}
