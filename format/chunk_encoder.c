#include "format/chunk.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

/* Small blocks keep the reader's columns in its cache, and the shim's memory low. */
enum { FULL_ROWS = 1 << 13, FULL_TEXT_BYTES = 1 << 20, ZSTD_WINDOW_LOG = 17 };
/* A Huffman table saves a small chunk a few percent, and makes a report a third slower. */
enum { SMALL_CHUNK = 4096, LEVEL_WITHOUT_HUFFMAN = -1, USUAL_LEVEL = 1 };

struct column {
    struct buffer bytes;
    uint64_t above, zeros;
};

struct block {
    size_t rows;
    struct column *columns;
};

struct chunk_encoder {
    struct block blocks[RECORD_TYPE_LIMIT];
    uint64_t types;
    size_t text_bytes;
    bool full, failed;
    struct buffer plain, packed;
    ZSTD_CCtx *zstd;
};

struct chunk_encoder *chunk_encoder_create(void)
{
    struct chunk_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder || !(encoder->zstd = ZSTD_createCCtx())) {
        free(encoder);
        return nullptr;
    }
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_windowLog, ZSTD_WINDOW_LOG);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_checksumFlag, 1);
    return encoder;
}

void chunk_encoder_destroy(struct chunk_encoder *encoder)
{
    if (!encoder)
        return;
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++) {
        struct column *columns = encoder->blocks[type].columns;
        for (size_t i = 0; columns && record_layout(type)->fields[i]; i++)
            buffer_finish(&columns[i].bytes);
        free(columns);
    }
    buffer_finish(&encoder->plain);
    buffer_finish(&encoder->packed);
    ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
}

static void end_zero_run(struct column *column)
{
    if (!column->zeros)
        return;
    buffer_varint(&column->bytes, 0);
    buffer_varint(&column->bytes, column->zeros - 1);
    column->zeros = 0;
}

HOT void chunk_encoder_add(void *user, enum record_type type, const union record *record)
{
    struct chunk_encoder *encoder = user;
    struct block *block = &encoder->blocks[type];
    const char *kind = record_layout(type)->fields;
    if (UNLIKELY(!block->columns) &&
        !(block->columns = calloc(strlen(kind), sizeof *block->columns))) {
        encoder->failed = true;
        return;
    }
    const char *field = (const char *)record;
    uint64_t left = 0;
    for (struct column *column = block->columns; *kind; column++, field += field_size(*kind++)) {
        if (UNLIKELY(*kind == FIELD_TEXT)) {
            const struct text *text = (const struct text *)field;
            buffer_varint(&column->bytes, text->size);
            buffer_append(&column->bytes, text->data, text->size);
            encoder->text_bytes += text->size;
            continue;
        }
        uint64_t value = *(const uint64_t *)field;
        uint64_t change = value - column_prediction(*kind, column->above, left);
        if (change) {
            end_zero_run(column);
            buffer_varint(&column->bytes, zigzag(change));
        } else {
            column->zeros++;
        }
        column->above = left = value;
    }
    encoder->types |= UINT64_C(1) << type;
    encoder->full |= ++block->rows >= FULL_ROWS || encoder->text_bytes >= FULL_TEXT_BYTES;
}

uint64_t chunk_encoder_types(const struct chunk_encoder *encoder)
{
    return encoder->types;
}

bool chunk_encoder_is_full(const struct chunk_encoder *encoder)
{
    return encoder->full;
}

/* One large image or source should not keep its memory for the rest of the run. */
static void empty(struct buffer *buffer)
{
    buffer->size = 0;
    if (buffer->failed || buffer->capacity > FULL_TEXT_BYTES)
        buffer_finish(buffer);
}

static void move_block(struct chunk_encoder *encoder, int type)
{
    struct block *block = &encoder->blocks[type];
    size_t count = strlen(record_layout(type)->fields), size = 0;
    for (size_t i = 0; i < count; i++) {
        end_zero_run(&block->columns[i]);
        size += block->columns[i].bytes.size;
    }
    buffer_varint(&encoder->plain, type);
    buffer_varint(&encoder->plain, block->rows);
    buffer_varint(&encoder->plain, size);
    for (struct column *column = block->columns; count--; column++) {
        buffer_append(&encoder->plain, column->bytes.data, column->bytes.size);
        encoder->failed |= column->bytes.failed;
        empty(&column->bytes);
        column->above = 0;
    }
    block->rows = 0;
}

struct text chunk_encoder_finish(struct chunk_encoder *encoder, uint64_t sequence)
{
    struct buffer *plain = &encoder->plain, *packed = &encoder->packed;
    buffer_append(plain, CHUNK_MAGIC, strlen(CHUNK_MAGIC));
    buffer_varint(plain, FORMAT_VERSION);
    buffer_varint(plain, sequence);
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++)
        if (encoder->blocks[type].rows)
            move_block(encoder, type);

    empty(packed);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_compressionLevel,
                           plain->size < SMALL_CHUNK ? LEVEL_WITHOUT_HUFFMAN : USUAL_LEVEL);
    if (!encoder->failed && !plain->failed &&
        buffer_reserve(packed, ZSTD_compressBound(plain->size))) {
        size_t size =
            ZSTD_compress2(encoder->zstd, packed->data, packed->capacity, plain->data, plain->size);
        packed->size = ZSTD_isError(size) ? 0 : size;
    }
    empty(plain);
    encoder->types = encoder->text_bytes = 0;
    encoder->full = encoder->failed = false;
    return buffer_text(packed);
}
