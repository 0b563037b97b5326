/*
 * Threads that decode a row of chunks, a batch each, for one caller who takes them in order. They
 * leave out any chunk that is damaged or very large, so limits and errors stay with the caller.
 */
#pragma once

#include "format/chunk.h"

#include <glib.h>

struct read_ahead;

/* `chunks` must last until read_ahead_stop. */
struct read_ahead *read_ahead_start(struct text chunks, uint64_t types, unsigned spare_cores);
void read_ahead_stop(struct read_ahead *ahead);
/* Moves forward to the chunk at this address. False if it was left out. */
bool read_ahead_seek(struct read_ahead *ahead, const char *address, struct chunk_info *info);
/* Visits that chunk's records. False if some were malformed. */
bool read_ahead_visit(const struct read_ahead *ahead, record_visitor *visit, void *user);
