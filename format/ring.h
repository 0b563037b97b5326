/*
 * The live ring: a private file in shared memory that holds a running app's records until they
 * are on disk. It is the hooks' buffer, the tail of the trace after a crash, the source for `top`
 * and the mailbox for `ctl`. The layout is the same for 32-bit and 64-bit processes.
 *
 * The app's threads append, one at a time; its writer thread releases; anyone may copy.
 */
#pragma once

#include "format/records.h"

#include <limits.h>
#include <stdatomic.h>
#include <sys/types.h>

enum {
    RING_THREADS = 64,
    RING_CALL_NAMES = 32 << 10,
    RING_TEXT_MAX = 256,
    RING_MAGIC = 0x676e6952, /* changes with the layout */
};

enum command { COMMAND_NONE, COMMAND_SCENE, COMMAND_SNAPSHOT, COMMAND_OVERDRAW };
enum mailbox_state { MAILBOX_FREE, MAILBOX_FILLING, MAILBOX_POSTED };

/* Each has a cache line to itself, because every hook writes `call`. */
struct ring_thread {
    alignas(64) _Atomic uint32_t call; /* an offset into call_names; 0 outside GL */
    _Atomic uint32_t id;
};

typedef _Atomic uint64_t __attribute__((aligned(8))) ring_counter;

/* The trace's first `file_size` bytes are the chunks before `sequence`, and hold the rows before
 * `position`. */
struct ring_checkpoint {
    ring_counter sequence, position, file_size;
};

struct ring_header {
    _Atomic uint32_t magic; /* set last */
    uint32_t pid;
    alignas(8) uint64_t run_id, capacity;
    ring_counter head, tail; /* bytes ever appended, and ever released */
    ring_counter lost;       /* records dropped and not yet reported */
    /* The older of the two is rewritten, so that a crash never leaves half a checkpoint. */
    struct ring_checkpoint checkpoints[2];
    ring_counter checkpoint_count;
    _Atomic uint32_t mailbox_state;
    uint32_t command;
    char command_text[RING_TEXT_MAX];
    char app[RING_TEXT_MAX];
    char trace_path[PATH_MAX]; /* empty until the app renders */
    _Atomic uint32_t unshared; /* records that wait outside the ring, and would die with the app */
    _Atomic uint32_t exiting;  /* if the ring outlives the app, that was no crash */
    struct ring_thread threads[RING_THREADS];
    char call_names[RING_CALL_NAMES];
};

struct ring {
    struct ring_header *header;
    uint8_t *data;
    size_t capacity; /* a power of two */
    int descriptor;  /* or -1 */
    void *lock_page; /* the owner holds a lock on the file while it lives */
    char path[64];
};

/* Falls back to private memory where there is no shared memory to be had. */
bool ring_create(struct ring *ring, uint64_t run_id, size_t capacity);
/* Only the user's own rings open; root opens anyone's. */
bool ring_open(struct ring *ring, const char *path);
bool ring_open_run(struct ring *ring, uint64_t run_id);
void ring_close(struct ring *ring);
/* Visits each ring that can be opened, and closes it unless `visit` returns true to keep it. */
void ring_for_each(bool visit(struct ring *ring, void *user), void *user);
bool ring_is_dead(const struct ring *ring);
/* If true, the caller is the only one who may fold it, until it is closed. */
bool ring_claim_if_dead(struct ring *ring);

/* Returns the bytes now waiting, or 0 if the row did not fit. */
size_t ring_append(struct ring *ring, const void *row, size_t size);
/* Appends to `out` the rows from position `from` to the newest, and returns the position after
 * them. Rows from before the tail may have been overwritten. */
uint64_t ring_copy(const struct ring *ring, uint64_t from, struct buffer *out);
/* For the writer, once a chunk is on disk: frees the rows before the checkpoint. */
void ring_release(struct ring *ring, uint64_t sequence, uint64_t position, uint64_t file_size);
const struct ring_checkpoint *ring_checkpoint(const struct ring *ring);
/* The name of the GL call that a thread is in, or an empty text. */
struct text ring_call_name(const struct ring *ring, uint32_t call);
