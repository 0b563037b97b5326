/* Replays a trace's counts of GL objects. Needs no symbols. */
#pragma once

#include "analyzer/run/run.h"

struct stock {
    double live, bytes, created, deleted;
};

struct census {
    struct stock kinds[OBJECT_KIND_COUNT], all;
    GHashTable *sites; /* from site to its latest struct record_object_site */
    const struct record_object_site *next, *end; /* the rows still to come */
};

void census_init(struct census *census, struct run *run);
void census_finish(struct census *census);
/* Takes the next row, if it is no later than this; else gives nullptr. */
const struct record_object_site *census_step(struct census *census, double time_us);
/* Takes all the rows of the next time, since only together are they a true sum. */
bool census_step_moment(struct census *census);
void census_advance(struct census *census, double time_us);
/* Goes on to the end of the last frame: before the app's cleanup, whether it does any or not. */
void census_advance_to_last_frame(struct census *census, const struct run *run);

struct stock stock_of(const struct record_object_site *row); /* zeroes for nullptr */
const char *object_kind_name(int64_t kind);                  /* "texture" */
