#include "analyzer/trace/read_ahead.h"

#include "analyzer/trace/store.h"

#include <zstd.h>

/* A batch's records should fit in a core's cache. More threads would only wait for the caller. */
enum { USUAL_DECODED = 512 << 10, MOST_DECODED = 6 << 20, TEXT_BLOCK = 4096 };
enum { MOST_THREADS = 3, BATCHES = 8 };

struct decoded_chunk {
    const char *address;
    struct chunk_info info;
    size_t first_block, end_block;
};

struct batch {
    struct text bytes;
    bool ready;
    GArray *chunks, *blocks;
    struct buffer records;
    GStringChunk *texts;
};

struct read_ahead {
    uint64_t types;
    GPtrArray *threads;

    GMutex lock;
    GCond changed;
    struct text unclaimed;
    double growth;     /* of the last batch when it was decoded */
    size_t first, end; /* the batches in use, counted from the start */
    struct batch batches[BATCHES];
    bool stopping;

    /* The caller's. */
    struct chunk_decoder *decoder;
    const struct batch *batch;
    size_t chunk;
};

static size_t decoded_size(const struct chunk_info *info, uint64_t types)
{
    size_t size = info->plain_size;
    for (types &= info->types; types; types &= types - 1)
        size += info->rows[__builtin_ctzll(types)] * record_layout(__builtin_ctzll(types))->size;
    return size;
}

static void keep_texts(void *texts, enum record_type type, const union record *record)
{
    record_keep_texts(texts, type, (void *)record);
}

/* Returns the decoded size. */
static size_t decode_batch(struct batch *batch, struct chunk_decoder *decoder, uint64_t types)
{
    g_array_set_size(batch->chunks, 0);
    g_array_set_size(batch->blocks, 0);
    g_string_chunk_clear(batch->texts);
    batch->records.size = 0;
    struct decoded_chunk chunk;
    size_t size = 0;
    for (size_t at = 0; at < batch->bytes.size; at += chunk.info.size) {
        struct text rest = {batch->bytes.data + at, batch->bytes.size - at};
        if (ZSTD_getFrameContentSize(rest.data, rest.size) > MOST_DECODED ||
            chunk_decoder_open(decoder, rest, &chunk.info) != CHUNK_OK ||
            (size += decoded_size(&chunk.info, types)) > MOST_DECODED)
            break;
        chunk.address = rest.data;
        chunk.first_block = batch->blocks->len;
        for (struct chunk_block block;
             chunk_decoder_next(decoder, types, &batch->records, &block);) {
            if (RECORDS_WITH_TEXT >> block.type & 1)
                chunk_block_visit(&block, &batch->records, keep_texts, batch->texts);
            g_array_append_val(batch->blocks, block);
        }
        chunk.end_block = batch->blocks->len;
        g_array_append_val(batch->chunks, chunk);
    }
    return size;
}

/* Damage ends the row, because where the next chunk starts is for the caller to find. */
static struct text take_whole_chunks(struct text *rest, double wanted)
{
    struct text taken = {rest->data, 0};
    while (rest->size && (double)taken.size < wanted) {
        size_t size = ZSTD_findFrameCompressedSize(rest->data, rest->size);
        size = ZSTD_isError(size) ? rest->size : size;
        taken.size += size;
        *rest = (struct text){rest->data + size, rest->size - size};
    }
    return taken;
}

/* Called with the lock, which it lets go meanwhile. Waits if there is nothing to do. */
static void work_or_wait(struct read_ahead *ahead, struct chunk_decoder *decoder)
{
    if (!ahead->unclaimed.size || ahead->end - ahead->first == BATCHES) {
        g_cond_wait(&ahead->changed, &ahead->lock);
        return;
    }
    struct batch *batch = &ahead->batches[ahead->end++ % BATCHES];
    batch->ready = false;
    batch->bytes = take_whole_chunks(&ahead->unclaimed, USUAL_DECODED / ahead->growth);
    g_mutex_unlock(&ahead->lock);
    size_t decoded = decode_batch(batch, decoder, ahead->types);
    g_mutex_lock(&ahead->lock);
    ahead->growth = MAX((double)decoded / (double)batch->bytes.size, 1);
    batch->ready = true;
    g_cond_broadcast(&ahead->changed);
}

static void *work(void *user)
{
    struct read_ahead *ahead = user;
    struct chunk_decoder *decoder = chunk_decoder_create();
    g_mutex_lock(&ahead->lock);
    while (!ahead->stopping)
        work_or_wait(ahead, decoder);
    g_mutex_unlock(&ahead->lock);
    chunk_decoder_destroy(decoder);
    return nullptr;
}

static void join_thread(void *thread)
{
    g_thread_join(thread);
}

struct read_ahead *read_ahead_start(struct text chunks, uint64_t types, unsigned spare_cores)
{
    struct read_ahead *ahead = g_new(struct read_ahead, 1);
    *ahead =
        (struct read_ahead){types, g_ptr_array_new_with_free_func(join_thread), .unclaimed = chunks,
                            .growth = USUAL_DECODED, .decoder = chunk_decoder_create()};
    g_mutex_init(&ahead->lock);
    g_cond_init(&ahead->changed);
    for (struct batch *batch = ahead->batches; batch < ahead->batches + BATCHES; batch++) {
        batch->chunks = g_array_new(false, false, sizeof(struct decoded_chunk));
        batch->blocks = g_array_new(false, false, sizeof(struct chunk_block));
        batch->texts = g_string_chunk_new(TEXT_BLOCK);
    }
    while (ahead->threads->len < MIN(spare_cores, MOST_THREADS))
        g_ptr_array_add(ahead->threads, g_thread_new("read ahead", work, ahead));
    return ahead;
}

void read_ahead_stop(struct read_ahead *ahead)
{
    g_mutex_lock(&ahead->lock);
    ahead->stopping = true;
    g_cond_broadcast(&ahead->changed);
    g_mutex_unlock(&ahead->lock);
    g_ptr_array_unref(ahead->threads);
    for (struct batch *batch = ahead->batches; batch < ahead->batches + BATCHES; batch++) {
        g_array_unref(batch->chunks);
        g_array_unref(batch->blocks);
        g_string_chunk_free(batch->texts);
        buffer_finish(&batch->records);
    }
    chunk_decoder_destroy(ahead->decoder);
    g_cond_clear(&ahead->changed);
    g_mutex_clear(&ahead->lock);
    g_free(ahead);
}

/* The caller helps while it waits. nullptr after the last. */
static const struct batch *next_batch(struct read_ahead *ahead)
{
    [[maybe_unused]] g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ahead->lock);
    ahead->first += ahead->batch != nullptr;
    if (ahead->end - ahead->first <= BATCHES / 2)
        g_cond_broadcast(&ahead->changed);
    if (ahead->first == ahead->end && !ahead->unclaimed.size)
        return nullptr;
    const struct batch *batch = &ahead->batches[ahead->first % BATCHES];
    while (ahead->first == ahead->end || !batch->ready)
        work_or_wait(ahead, ahead->decoder);
    return batch;
}

bool read_ahead_seek(struct read_ahead *ahead, const char *address, struct chunk_info *info)
{
    while (!ahead->batch || address >= ahead->batch->bytes.data + ahead->batch->bytes.size) {
        ahead->chunk = 0;
        if (!(ahead->batch = next_batch(ahead)))
            return false;
    }
    const GArray *chunks = ahead->batch->chunks;
    for (; ahead->chunk < chunks->len; ahead->chunk++) {
        const struct decoded_chunk *chunk =
            &g_array_index(chunks, struct decoded_chunk, ahead->chunk);
        if (chunk->address < address)
            continue;
        *info = chunk->info;
        return chunk->address == address;
    }
    return false;
}

bool read_ahead_visit(const struct read_ahead *ahead, record_visitor *visit, void *user)
{
    const struct batch *batch = ahead->batch;
    const struct decoded_chunk *chunk =
        &g_array_index(batch->chunks, struct decoded_chunk, ahead->chunk);
    bool whole = true;
    for (size_t i = chunk->first_block; i < chunk->end_block; i++) {
        const struct chunk_block *block = &g_array_index(batch->blocks, struct chunk_block, i);
        chunk_block_visit(block, &batch->records, visit, user);
        whole &= !block->malformed;
    }
    return whole;
}
