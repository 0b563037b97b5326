#include "format/recovery.h"

#include "format/chunk.h"
#include "format/row.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct tail {
    struct chunk_encoder *encoder;
    uint64_t sequence;
    int64_t last_us;
    struct buffer *out;
};

static void end_chunk(struct tail *tail)
{
    struct text chunk = chunk_encoder_finish(tail->encoder, tail->sequence++);
    buffer_append(tail->out, chunk.data, chunk.size);
}

static void add(void *user, enum record_type type, const union record *record)
{
    struct tail *tail = user;
    if (type == RECORD_frame)
        tail->last_us = record->frame.end_us;
    if (chunk_encoder_is_full(tail->encoder))
        end_chunk(tail);
    chunk_encoder_add(tail->encoder, type, record);
}

static void add_event(struct tail *tail, struct record_event event)
{
    event.time_us = tail->last_us;
    add(tail, RECORD_event, &(union record){.event = event});
}

static void add_death(struct tail *tail, const struct ring *ring)
{
    for (int i = 0; i < RING_THREADS; i++) {
        const struct ring_thread *thread = &ring->header->threads[i];
        struct text call = ring_call_name(ring, thread->call);
        if (thread->id && call.size)
            add_event(tail, (struct record_event){
                                .kind = EVENT_DIED_IN_CALL, .id = thread->id, .text = call});
    }
    add(tail, RECORD_end, &(union record){.end = {tail->last_us, END_DIED}});
}

void recovery_tail(const struct ring *ring, uint64_t next_sequence, bool dead, struct buffer *out)
{
    struct ring_header *header = ring->header;
    uint64_t checkpoints = header->checkpoint_count, sequence = ring_checkpoint(ring)->sequence;
    struct buffer rows = {};
    ring_copy(ring, ring_checkpoint(ring)->position, &rows);
    /* A live writer may have moved on since the caller read the file. */
    bool adjoins = header->checkpoint_count == checkpoints && sequence == next_sequence;
    struct tail tail = {chunk_encoder_create(), sequence, UNMEASURED, out};
    if (adjoins && tail.encoder) {
        rows_decode(buffer_text(&rows), add, &tail);
        int64_t lost = (int64_t)header->lost + (dead ? header->unshared : 0);
        if (lost)
            add_event(&tail, (struct record_event){.kind = EVENT_LOST, .value = lost});
        if (dead && header->exiting)
            add(&tail, RECORD_end, &(union record){.end = {tail.last_us, END_EXIT}});
        else if (dead)
            add_death(&tail, ring);
        end_chunk(&tail);
    }
    chunk_encoder_destroy(tail.encoder);
    buffer_finish(&rows);
}

bool write_all(int file, struct text bytes)
{
    while (bytes.size) {
        ssize_t written = write(file, bytes.data, bytes.size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes = (struct text){bytes.data + written, bytes.size - written};
    }
    return true;
}

static void note_run_id(void *run_id, enum record_type, const union record *record)
{
    *(int64_t *)run_id = record->process.run_id;
}

/* The path may by now name another run's trace, or no trace at all. */
static bool is_trace_of(int file, const struct ring_header *header)
{
    char start[1 << 14];
    ssize_t size = pread(file, start, sizeof start, 0);
    struct chunk_decoder *decoder = chunk_decoder_create();
    struct chunk_info info;
    int64_t run_id = UNMEASURED;
    if (size > 0 && decoder &&
        chunk_decoder_open(decoder, (struct text){start, size}, &info) == CHUNK_OK)
        chunk_decoder_visit(decoder, RECORD_BIT(process), note_run_id, &run_id);
    chunk_decoder_destroy(decoder);
    return (uint64_t)run_id == header->run_id;
}

/* The last chunk may be torn, so it is written again from the rows, which were kept for that. */
static bool append_tail(int file, const struct ring *ring)
{
    struct buffer tail = {};
    const struct ring_checkpoint *checkpoint = ring_checkpoint(ring);
    off_t keep = (off_t)checkpoint->file_size;
    recovery_tail(ring, checkpoint->sequence, true, &tail);
    bool written = tail.size && (lseek(file, 0, SEEK_END) <= keep || ftruncate(file, keep) == 0) &&
                   lseek(file, 0, SEEK_END) >= 0 && write_all(file, buffer_text(&tail));
    buffer_finish(&tail);
    return written;
}

void recovery_fold(struct ring *ring)
{
    if (access(ring->path, F_OK) != 0)
        return; /* folded by whoever held the claim before */
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", PATH_MAX - 1, ring->header->trace_path);
    int file = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    bool done = file < 0 ? errno == ENOENT || errno == ENOTDIR
                         : !is_trace_of(file, ring->header) || append_tail(file, ring);
    if (file >= 0)
        close(file);
    if (done)
        unlink(ring->path);
}

static bool fold_if_dead(struct ring *ring, void *)
{
    struct statx file;
    /* Root can open anyone's ring, and must not write to a path that another user chose. */
    if (statx(ring->descriptor, "", AT_EMPTY_PATH, STATX_UID, &file) == 0 &&
        file.stx_uid == geteuid() && ring_claim_if_dead(ring))
        recovery_fold(ring);
    return false;
}

void recovery_sweep(void)
{
    ring_for_each(fold_if_dead, nullptr);
}
