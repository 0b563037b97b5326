/* Joins a trace to the records that are still, or were left, in its process's ring. */
#pragma once

#include "format/ring.h"

/*
 * Appends to `out` the chunks that continue a trace whose next chunk would be `next_sequence`.
 * For a dead process they also hold the calls that it died in, and an end record.
 */
void recovery_tail(const struct ring *ring, uint64_t next_sequence, bool dead, struct buffer *out);

/* Appends a claimed ring's tail to its trace and removes the ring. It stays if that fails. */
void recovery_fold(struct ring *ring);

/* Folds every ring of this user whose process has died. */
void recovery_sweep(void);

/* Writes all of `bytes`, or returns false with errno set. */
bool write_all(int file, struct text bytes);
