/* Names the pass, program, call site or cause behind a change in a metric. */
#pragma once

#include "analyzer/gate/run_set.h"

/* `name` is nullptr when no one part stands out. All texts last for good. */
struct blame {
    const char *kind, *name;
    const char *text; /* "pass water, +1.90 ms" */
};

/* `direction` is 1 for a metric that rose and -1 for one that fell. */
struct blame blame_for(const struct scene_runs *before, const struct scene_runs *after,
                       enum metric metric, int direction);

/* For a sentence: "pass water", "compiling shaders (shader_compile)". */
const char *share_title(const char *kind, const char *name);
