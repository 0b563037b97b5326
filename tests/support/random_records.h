/* Seeded records of every type, and a digest to tell whether they came back the same. */
#pragma once

#include "format/records.h"

uint64_t random_next(uint64_t *seed);
/* Its fields favour repeats and extremes. Its texts are static. */
enum record_type random_record(uint64_t *seed, union record *record);

/* Sensitive to order within a type, but not between types. Starts zeroed. */
struct record_digest {
    uint64_t rows, by_type[RECORD_TYPE_LIMIT];
};

record_visitor record_digest_add;
