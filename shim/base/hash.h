/* Hashes as a trace stores them: 63 bits, never 0, and the same on every machine. */
#pragma once

#include "format/bytes.h"

int64_t hash_text(struct text text, uint64_t seed);

static inline int64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash * 31 + value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return (int64_t)((hash ^ hash >> 29) >> 1 | 1);
}

/* For hashes that are added up. One round leaves too much of its input's arithmetic. */
static inline uint64_t hash_term(uint64_t key, uint64_t value)
{
    return hash_mix(hash_mix(key, value), 0);
}
