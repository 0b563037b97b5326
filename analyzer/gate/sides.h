/* The two sides of a comparison: loading them, and what is wrong with them as a pair. */
#pragma once

#include "analyzer/gate/change.h"
#include "analyzer/gate/ruling.h"

struct side {
    const char *name, *path; /* "base" or "new" */
    GPtrArray *runs, *scenes;
    struct startup startup; /* the shortest of its runs' */
    size_t copies;          /* files left out because they repeat a run */
};

struct sides {
    struct side base, new;
};

/* Call sides_finish whatever the result. */
bool sides_init(struct sides *sides, const char *base_path, const char *new_path, GError **error);
void sides_finish(struct sides *sides);

struct conditions sides_conditions(const struct sides *sides);
/* Describes both sides in the ruling, with findings for crashes and missing scenes, and warnings
 * for whatever makes the comparison less than fair. */
void sides_review(const struct sides *sides, cJSON *ruling);
