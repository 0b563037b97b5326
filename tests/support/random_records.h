/* Seeded records of every type, and a digest to tell whether they came back the same. */
#pragma once

#include "format/records.h"

uint64_t random_next(uint64_t *seed);
int64_t random_integer(uint64_t *seed);  /* favours repeats and extremes */
struct text random_text(uint64_t *seed); /* static, with bytes that trouble every output */
enum record_type random_record(uint64_t *seed, union record *record);

/* Sensitive to order within a type, but not between types. Starts zeroed. */
struct record_digest {
    uint64_t rows, by_type[RECORD_TYPE_LIMIT];
};

record_visitor record_digest_add;
