#include "shim/record/recorder.h"

#include "format/row.h"
#include "shim/base/hash.h"
#include "shim/base/map.h"
#include "shim/entry/dispatch.h"
#include "shim/record/process.h"
#include "shim/record/writer.h"

enum {
    RING_BYTES = 1 << 20,
    OVERFLOW_BYTES = 64 << 20,
    SMALL_ROW = 1024,
    REMEMBERED_DEFINITIONS = 40000,
};

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct ring ring;
    _Atomic bool has_ring;
    /* Rows that the ring had no room for. Later rows follow them here, to stay in order. */
    struct buffer overflow;
    uint32_t taken_unshared;
    struct map definitions;
} recorder;

/* The caller holds the lock. */
COLD static void overflow(const uint8_t *row, size_t size)
{
    bool kept =
        recorder.overflow.size + size <= OVERFLOW_BYTES && buffer_reserve(&recorder.overflow, size);
    if (kept)
        buffer_append(&recorder.overflow, row, size);
    if (recorder.has_ring && kept)
        recorder.ring.header->unshared++;
    else if (recorder.has_ring)
        recorder.ring.header->lost++;
}

/* True if the writer should not wait for its timer. */
static bool append(const uint8_t *row, size_t size)
{
    HOLD(&recorder.lock);
    size_t waiting =
        recorder.has_ring && !recorder.overflow.size ? ring_append(&recorder.ring, row, size) : 0;
    if (waiting)
        return waiting > RING_BYTES / 4 && waiting - size <= RING_BYTES / 4;
    overflow(row, size);
    return true;
}

HOT void record(enum record_type type, const void *fields)
{
    uint8_t small[SMALL_ROW];
    size_t bound = row_size_bound(type, fields);
    uint8_t *row = LIKELY(bound <= sizeof small) ? small : malloc(bound);
    if (append(row, LIKELY(row) ? row_encode(type, fields, row) : OVERFLOW_BYTES + 1))
        writer_wake();
    if (UNLIKELY(row != small))
        free(row);
}

COLD void record_event(struct record_event event)
{
    event.time_us = trace_time_us(clock_now());
    record(RECORD_event, &event);
}

COLD void record_limit(const char *text)
{
    if (record_is_new(hash_text(text_of(text), RECORD_event)))
        record_event((struct record_event){.kind = EVENT_LIMIT, .text = text_of(text)});
}

COLD bool record_is_new(uint64_t key)
{
    HOLD(&recorder.lock);
    if (map_get(&recorder.definitions, key))
        return false;
    /* Forgetting keeps memory flat, and costs only a repeated definition. */
    if (recorder.definitions.count >= REMEMBERED_DEFINITIONS)
        map_finish(&recorder.definitions);
    map_put(&recorder.definitions, key, &recorder);
    return true;
}

struct ring *recorder_ring(void)
{
    return recorder.has_ring ? &recorder.ring : nullptr;
}

bool recorder_open(uint64_t run_id)
{
    if (!ring_create(&recorder.ring, run_id, RING_BYTES))
        return false;
    memcpy(recorder.ring.header->call_names, hook_names, hook_names_size);
    HOLD(&recorder.lock);
    struct buffer *early = &recorder.overflow;
    if (early->size && ring_append(&recorder.ring, early->data, early->size))
        buffer_finish(early);
    recorder.has_ring = true;
    return true;
}

uint64_t recorder_take(uint64_t from, struct buffer *rows)
{
    /* The bulk is copied without the lock, which the app's threads need. */
    uint64_t position = ring_copy(&recorder.ring, from, rows);
    pthread_mutex_lock(&recorder.lock);
    struct buffer overflow = recorder.overflow;
    recorder.overflow = (struct buffer){};
    recorder.taken_unshared = recorder.ring.header->unshared;
    if (overflow.size)
        position = ring_copy(&recorder.ring, position, rows);
    pthread_mutex_unlock(&recorder.lock);
    buffer_append(rows, overflow.data, overflow.size);
    buffer_finish(&overflow);
    return position;
}

void recorder_release(uint64_t sequence, uint64_t position, uint64_t file_size)
{
    ring_release(&recorder.ring, sequence, position, file_size);
    recorder.ring.header->unshared -= recorder.taken_unshared;
    recorder.taken_unshared = 0;
}

void recorder_let_go(void)
{
    recorder.ring.lock_page = nullptr; /* not inherited */
    if (recorder.has_ring)
        ring_close(&recorder.ring);
}
