/* Where records enter the trace. Any thread may call; nothing here waits for the disk. */
#pragma once

#include "format/ring.h"
#include "shim/base/base.h"

void record(enum record_type type, const void *fields);
#define RECORD_NOW(type, ...) record(RECORD_##type, &(struct record_##type){__VA_ARGS__})

/* Fills in the time. */
void record_event(struct record_event event);
/* Says, once, that a limit of the recorder was reached. */
void record_limit(const char *text);
/* True if a definition with this key has not been written lately. */
bool record_is_new(uint64_t key);

/* nullptr until the writer has made it. */
struct ring *recorder_ring(void);

/* For the writer. */
bool recorder_open(uint64_t run_id);
/* Appends the rows after ring position `from`, oldest first, and returns the new position. */
uint64_t recorder_take(uint64_t from, struct buffer *rows);
/* What was taken is now on disk; see ring_release. */
void recorder_release(uint64_t sequence, uint64_t position, uint64_t file_size);
/* In a forked child. */
void recorder_let_go(void);
