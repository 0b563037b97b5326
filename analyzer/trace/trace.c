#include "analyzer/trace/trace.h"

#include "analyzer/common/output.h"
#include "analyzer/common/terminal.h"
#include "analyzer/trace/limits.h"
#include "analyzer/trace/reader.h"
#include "analyzer/trace/store.h"
#include "format/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

enum {
    PROGRESS_CHUNKS = 256,
    FIRST_CHUNK_WITHIN = 16 << 20,
    MOST_RESIDENT = 8 << 20,
    FAULTED_IN = 256 << 10
};

struct reading {
    struct trace *trace;
    struct trace_listener listener;
    uint64_t definitions;
    uint64_t next_sequence;
    enum chunk_status first_failure;
    struct expansion expansion;
    int file;
};

/* Mapped pages count as our memory until they are let go; reading them again is cheap. */
static void count_bytes_read(struct trace *trace, struct text bytes)
{
    /* The kernel maps the pages around the one that is touched. */
    uintptr_t stretch = (uintptr_t)bytes.data / FAULTED_IN;
    trace->resident_bytes += bytes.size + (stretch != trace->latest_stretch ? FAULTED_IN : 0);
    trace->latest_stretch = stretch;
    if (trace->resident_bytes < MOST_RESIDENT || !trace->file)
        return;
    madvise(g_mapped_file_get_contents(trace->file), g_mapped_file_get_length(trace->file),
            MADV_DONTNEED);
    trace->resident_bytes = 0;
}

static void take(void *user, enum record_type type, const union record *record)
{
    struct reading *reading = user;
    if (reading->definitions >> type & 1)
        store_define(reading->trace, type, record);
    if (reading->listener.types >> type & 1)
        reading->listener.visit(reading->listener.user, type, record);
}

static void read_open_chunk(struct reading *reading, const char *at, const struct chunk_info *info)
{
    struct trace *trace = reading->trace;
    struct trace_chunk chunk = {{at, info->size}, info->types};
    trace->damage.missing_chunks += (double)(info->sequence - reading->next_sequence);
    reading->next_sequence = info->sequence + 1;
    trace->types |= info->types;
    g_array_append_val(trace->chunks, chunk);
    if (!chunk_reader_visit(trace->reader, take, reading))
        trace->damage.bad_records++;
}

/* A large file of some other kind is not searched to its end. */
static size_t distance_to_next_chunk(struct text bytes, bool is_trace)
{
    uint32_t magic = ZSTD_MAGICNUMBER;
    size_t reach = is_trace ? bytes.size : MIN(bytes.size, FIRST_CHUNK_WITHIN);
    const char *next = memmem(bytes.data + 1, reach - 1, &magic, sizeof magic);
    return next ? (size_t)(next - bytes.data) : bytes.size;
}

static bool read_chunks(struct reading *reading, struct text bytes, GError **error)
{
    struct trace *trace = reading->trace;
    bool in_damage = false;
    reading->expansion.file_bytes += (double)bytes.size;
    for (size_t at = 0, step; at < bytes.size; at += step) {
        struct text rest = {bytes.data + at, bytes.size - at};
        struct chunk_info info;
        enum chunk_status status = chunk_reader_open(
            trace->reader, rest, reading->definitions | reading->listener.types, &info);
        if (status == CHUNK_TOO_NEW)
            return error_set(error,
                             "%s is in trace format %" PRIu64 " and this gputrace reads up to %d; "
                             "upgrade gputrace",
                             trace->path, info.version, FORMAT_VERSION);
        if (!expansion_allows(&reading->expansion, status, &info, trace->path, error))
            return false;
        bool usable = status == CHUNK_OK && info.sequence >= reading->next_sequence;
        step = info.size ? info.size : distance_to_next_chunk(rest, trace->chunks->len);
        if (usable) {
            read_open_chunk(reading, rest.data, &info);
        } else if (status == CHUNK_CUT && step == rest.size) {
            trace->damage.cut = true;
        } else {
            trace->damage.places += !in_damage;
            trace->damage.bytes += step;
        }
        in_damage = !usable;
        count_bytes_read(trace, (struct text){rest.data, step});
        if (!at)
            reading->first_failure = status;
        if (trace->chunks->len % PROGRESS_CHUNKS == 0)
            progress_show("Reading", (double)at, (double)bytes.size);
    }
    return true;
}

static bool require_chunks(const struct reading *reading, size_t size, GError **error)
{
    const char *why = !size                                     ? "is empty"
                      : reading->first_failure == CHUNK_FOREIGN ? "is not a gputrace trace"
                      : reading->first_failure == CHUNK_CUT
                          ? "is cut off before the end of its first chunk"
                      : reading->first_failure == CHUNK_TOO_LARGE
                          ? "has a chunk over the limit of 256 MiB or 131,072 rows"
                          : "is damaged, and no part of it can be read";
    return reading->trace->chunks->len || error_set(error, "%s %s", reading->trace->path, why);
}

static struct text mapped_bytes(const struct trace *trace)
{
    return (struct text){g_mapped_file_get_contents(trace->file),
                         g_mapped_file_get_length(trace->file)};
}

/* What the process, or another that folded its ring, has added since the file was mapped. */
static bool read_growth(struct reading *reading, GError **error)
{
    struct trace *trace = reading->trace;
    struct text mapped = mapped_bytes(trace);
    struct text last =
        g_array_index(trace->chunks, struct trace_chunk, trace->chunks->len - 1).bytes;
    off_t from = last.data + last.size - mapped.data, end = lseek(reading->file, 0, SEEK_END);
    if (end == (off_t)mapped.size || end <= from || !buffer_reserve(&trace->growth, end - from))
        return true;
    ssize_t size = pread(reading->file, trace->growth.data, end - from, from);
    trace->growth.size = MAX(size, 0);
    trace->damage.cut = false;
    return read_chunks(reading, buffer_text(&trace->growth), error);
}

static bool has_ended(const struct trace *trace)
{
    return trace->types & (RECORD_BIT(end) | RECORD_BIT(snapshot));
}

/* A process's last records are in its ring until they are on disk. Keeps the ring or closes it. */
static bool read_ring(struct reading *reading, struct ring *ring, GError **error)
{
    struct trace *trace = reading->trace;
    bool live = !ring_is_dead(ring), readable = read_growth(reading, error);
    if (!readable || has_ended(trace)) {
        ring_close(ring);
        return readable;
    }
    trace->live = live;
    recovery_tail(ring, reading->next_sequence, !live, &trace->tail);
    if (!live && ring_claim_if_dead(ring))
        trace->dead_ring = *ring;
    else
        ring_close(ring);
    if (trace->tail.size || live)
        trace->damage.cut = false;
    return read_chunks(reading, buffer_text(&trace->tail), error);
}

/* The ring is looked for first, because it goes only after its rows have reached the file. */
static bool read_rest(struct reading *reading, GError **error)
{
    size_t count;
    const struct record_process *process = RECORDS(reading->trace, process, &count);
    if (!count || has_ended(reading->trace))
        return true;
    struct ring ring;
    return ring_open_run(&ring, process->run_id) ? read_ring(reading, &ring, error)
                                                 : read_growth(reading, error);
}

static struct reading start_reading(struct trace *trace, const char *path,
                                    const struct trace_listener *listener)
{
    *trace = (struct trace){
        .path = g_strdup(path),
        .chunks = g_array_new(false, false, sizeof(struct trace_chunk)),
        .reader = chunk_reader_create(),
        .store = store_create(),
    };
    return (struct reading){.trace = trace,
                            .listener = listener ? *listener : (struct trace_listener){},
                            .definitions = store_definition_types()};
}

static bool read_file(struct reading *reading, GError **error)
{
    struct trace *trace = reading->trace;
    output_protect(trace->path);
    if (!(trace->file = g_mapped_file_new_from_fd(reading->file, false, error)))
        return false;
    struct text bytes = mapped_bytes(trace);
    chunk_reader_may_read_ahead(trace->reader, bytes);
    bool readable = read_chunks(reading, bytes, error);
    chunk_reader_rest(trace->reader);
    return readable && require_chunks(reading, bytes.size, error) && read_rest(reading, error);
}

bool trace_init(struct trace *trace, const char *path, const struct trace_listener *listener,
                GError **error)
{
    struct reading reading = start_reading(trace, path, listener);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "%s is %s, not a trace file", path,
                         S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    if ((reading.file = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        return error_set(error, "cannot read %s: %s", path, g_strerror(errno));
    bool readable = read_file(&reading, error);
    close(reading.file);
    return readable;
}

bool trace_init_bytes(struct trace *trace, struct text bytes, const struct trace_listener *listener,
                      GError **error)
{
    struct reading reading = start_reading(trace, "the trace", listener);
    return read_chunks(&reading, bytes, error) && require_chunks(&reading, bytes.size, error);
}

/* Folding rewrites the file's end, so it waits until the file is no longer mapped. */
static void fold_dead_ring(struct trace *trace)
{
    struct ring *ring = &trace->dead_ring;
    struct stat status;
    char *recorded_path = ring->header->trace_path;
    /* Root can open anyone's ring, and must not write to a path that another user chose. */
    if (fstat(ring->descriptor, &status) == 0 && status.st_uid == geteuid()) {
        recorded_path[PATH_MAX - 1] = 0;
        bool moved = access(recorded_path, F_OK) != 0;
        if (!moved || realpath(trace->path, recorded_path))
            recovery_fold(ring);
    }
    ring_close(ring);
}

void trace_finish(struct trace *trace)
{
    chunk_reader_destroy(trace->reader);
    g_clear_pointer(&trace->file, g_mapped_file_unref);
    if (trace->dead_ring.header)
        fold_dead_ring(trace);
    store_destroy(trace->store);
    buffer_finish(&trace->growth);
    buffer_finish(&trace->tail);
    g_array_unref(trace->chunks);
    g_free(trace->path);
}

void trace_end_threads(struct trace *trace)
{
    chunk_reader_rest(trace->reader);
}

static void visit_with(struct chunk_reader *reader, struct trace *trace, size_t index,
                       uint64_t types, record_visitor *visit, void *user)
{
    const struct trace_chunk *chunk = &g_array_index(trace->chunks, struct trace_chunk, index);
    struct chunk_info info;
    if (!(chunk->types & types) ||
        chunk_reader_open(reader, chunk->bytes, types, &info) != CHUNK_OK)
        return;
    count_bytes_read(trace, chunk->bytes);
    chunk_reader_visit(reader, visit, user);
}

void trace_visit_chunk(struct trace *trace, size_t chunk, uint64_t types, record_visitor *visit,
                       void *user)
{
    visit_with(trace->reader, trace, chunk, types, visit, user);
}

void trace_visit(struct trace *trace, uint64_t types, record_visitor *visit, void *user)
{
    if (!(trace->types & types))
        return;
    struct chunk_reader *reader = chunk_reader_create();
    if (trace->file)
        chunk_reader_may_read_ahead(reader, mapped_bytes(trace));
    for (size_t i = 0; i < trace->chunks->len; i++) {
        visit_with(reader, trace, i, types, visit, user);
        if (i % PROGRESS_CHUNKS == PROGRESS_CHUNKS - 1)
            progress_show("Analysing", (double)i, trace->chunks->len);
    }
    chunk_reader_destroy(reader);
}
