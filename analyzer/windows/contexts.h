/* Which windows each context presented to. */
#pragma once

#include "analyzer/run/run.h"

struct context_use {
    double frames, last_us;
    GHashTable *windows; /* a set of ids */
};

/* nullptr if it finished no frame. Lasts as long as the run. */
const struct context_use *context_use(struct run *run, int64_t context);
