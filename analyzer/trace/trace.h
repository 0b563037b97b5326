/*
 * A trace file: its intact chunks, its definitions, and what is missing from it. Any field of any
 * record may hold any value. A trace belongs to one thread at a time.
 */
#pragma once

#include "analyzer/common/error.h"
#include "format/chunk.h"
#include "format/ring.h"

struct trace_chunk {
    struct text bytes;
    uint64_t types; /* RECORD_BITs */
};

struct trace_damage {
    size_t places, bytes; /* unreadable stretches */
    double missing_chunks;
    size_t bad_records; /* malformed, repeated or out of order */
    bool cut;           /* it stops inside a chunk */
};

struct trace {
    char *path;
    GArray *chunks; /* struct trace_chunk */
    uint64_t types; /* of all chunks */
    struct trace_damage damage;
    bool live; /* its process is still recording */

    /* Private. */
    GMappedFile *file;
    size_t resident_bytes;
    uintptr_t latest_stretch;
    struct buffer growth, tail; /* from the file since it was mapped; from the ring */
    struct ring dead_ring;
    struct chunk_reader *reader;
    struct record_store *store;
};

/* Sees records during the first reading, while the last of trace->chunks is being read. */
struct trace_listener {
    uint64_t types;
    record_visitor *visit;
    void *user;
};

/* Reads a file, with the tail that its process still holds or left behind. `listener` may be
 * nullptr. Call trace_finish whatever the result. */
bool trace_init(struct trace *trace, const char *path, const struct trace_listener *listener,
                GError **error);
/* `bytes` must outlive the trace. */
bool trace_init_bytes(struct trace *trace, struct text bytes, const struct trace_listener *listener,
                      GError **error);
void trace_finish(struct trace *trace);
/* Reading may leave threads behind; call this before a fork. */
void trace_end_threads(struct trace *trace);

/* Reads again the chunks that hold these types. A visitor may use the trace in any way. */
void trace_visit(struct trace *trace, uint64_t types, record_visitor *visit, void *user);
/* Faster for single chunks, but `visit` must not call it again. */
void trace_visit_chunk(struct trace *trace, size_t chunk, uint64_t types, record_visitor *visit,
                       void *user);

/* The definition whose first field is `id`, or nullptr: DEFINITION(trace, context, 1)->renderer. */
#define DEFINITION(trace, name, id) \
    ((const struct record_##name *)trace_definition(trace, RECORD_##name, id))
const void *trace_definition(const struct trace *trace, enum record_type type, int64_t id);

/*
 * All records of a type as an array that the trace keeps: definitions in order of appearance, timed
 * records by time. For types that grow with the frames (frame, pass, gpu_segment, slow_call, wait),
 * use trace_visit. The texts of kept records are also terminated by a zero byte.
 */
#define RECORDS(trace, name, count) \
    ((const struct record_##name *)trace_records(trace, RECORD_##name, count))
const void *trace_records(struct trace *trace, enum record_type type, size_t *count);
/* How many of those timed records come before this time. */
size_t trace_index_at(struct trace *trace, enum record_type type, int64_t time_us);

/* A record's text as one clean line that lasts as long as the trace. Equal texts share a pointer.
 */
const char *trace_text(const struct trace *trace, struct text text);
const char *trace_text_or_null(const struct trace *trace, struct text text); /* nullptr if empty */
/* Keeps text that is already clean, in the same way. */
const char *trace_printf(const struct trace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Makes the texts of a copied record last as long as the trace. */
void trace_keep_texts(const struct trace *trace, enum record_type type, void *record);
