#include "format/chunk.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

struct chunk_decoder {
    ZSTD_DCtx *zstd;
    struct buffer plain, rows;
    struct cursor blocks;
};

struct block {
    uint64_t type, rows;
    struct text columns;
};

struct chunk_decoder *chunk_decoder_create(void)
{
    struct chunk_decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder || !(decoder->zstd = ZSTD_createDCtx())) {
        free(decoder);
        return nullptr;
    }
    return decoder;
}

void chunk_decoder_destroy(struct chunk_decoder *decoder)
{
    if (!decoder)
        return;
    ZSTD_freeDCtx(decoder->zstd);
    buffer_finish(&decoder->plain);
    buffer_finish(&decoder->rows);
    free(decoder);
}

static bool next_block(struct cursor *cursor, struct block *block)
{
    if (!cursor_has_more(cursor))
        return false;
    block->type = cursor_varint(cursor);
    block->rows = cursor_varint(cursor);
    block->columns = cursor_text(cursor);
    return !cursor->failed;
}

static enum chunk_status decompress(struct chunk_decoder *decoder, struct text bytes,
                                    struct chunk_info *info)
{
    uint32_t magic = ZSTD_MAGICNUMBER;
    if (!bytes.size || memcmp(bytes.data, &magic, bytes.size < 4 ? bytes.size : 4) != 0)
        return CHUNK_FOREIGN;
    size_t packed = ZSTD_findFrameCompressedSize(bytes.data, bytes.size);
    if (ZSTD_isError(packed))
        return ZSTD_getErrorCode(packed) == ZSTD_error_srcSize_wrong ? CHUNK_CUT : CHUNK_DAMAGED;
    unsigned long long plain = ZSTD_getFrameContentSize(bytes.data, packed);
    if (plain == ZSTD_CONTENTSIZE_UNKNOWN || plain < strlen(CHUNK_MAGIC))
        return CHUNK_FOREIGN;
    decoder->plain.size = 0;
    if (plain > CHUNK_MAX_BYTES || !buffer_reserve(&decoder->plain, plain))
        return CHUNK_TOO_LARGE;
    info->plain_size = plain;
    if (ZSTD_decompressDCtx(decoder->zstd, decoder->plain.data, plain, bytes.data, packed) != plain)
        return CHUNK_DAMAGED;
    decoder->plain.size = plain;
    info->size = packed;
    return CHUNK_OK;
}

enum chunk_status chunk_decoder_open(struct chunk_decoder *decoder, struct text bytes,
                                     struct chunk_info *info)
{
    *info = (struct chunk_info){};
    decoder->blocks = (struct cursor){};
    enum chunk_status status = decompress(decoder, bytes, info);
    if (status != CHUNK_OK)
        return status;
    struct cursor cursor = cursor_over(buffer_text(&decoder->plain));
    if (memcmp(cursor.at, CHUNK_MAGIC, strlen(CHUNK_MAGIC)) != 0)
        return CHUNK_FOREIGN;
    cursor.at += strlen(CHUNK_MAGIC);
    info->version = cursor_varint(&cursor);
    if (info->version > FORMAT_VERSION)
        return CHUNK_TOO_NEW;
    info->sequence = cursor_varint(&cursor);

    struct cursor blocks = cursor;
    for (struct block block; next_block(&cursor, &block);) {
        if (!record_layout(block.type))
            continue;
        if (block.rows > CHUNK_MAX_ROWS)
            return CHUNK_TOO_LARGE;
        if (info->types >> block.type & 1)
            return CHUNK_DAMAGED; /* repeated blocks would get round the limit on rows */
        info->types |= UINT64_C(1) << block.type;
        info->rows[block.type] = block.rows;
    }
    if (cursor.failed)
        return CHUNK_DAMAGED;
    decoder->blocks = blocks;
    return CHUNK_OK;
}

/* Nearly all changes take one or two bytes, and which it is cannot be predicted. */
static inline uint64_t read_change(struct cursor *cursor)
{
    const uint8_t *at = cursor->at;
    if (UNLIKELY(cursor->end - at < 2 || at[0] & at[1] & 0x80))
        return cursor_varint(cursor);
    uint64_t is_long = at[0] >> 7;
    cursor->at += 1 + is_long;
    return (at[0] & 0x7f) | (at[1] * is_long) << 7;
}

static inline uint64_t fill_cell(char kind, char *field, uint64_t above, uint64_t change)
{
    uint64_t left = kind == FIELD_INT ? 0 : ((uint64_t *)field)[-1];
    return *(uint64_t *)field = column_prediction(kind, above, left) + change;
}

/* Inlined once for each kind, which takes the choice of prediction out of the loops. */
static inline __attribute__((always_inline)) void
decode_column(struct cursor *source, char kind, char *field, size_t stride, size_t rows)
{
    struct cursor cursor = *source;
    uint64_t above = 0;
    while (rows) {
        uint64_t change = read_change(&cursor);
        if (LIKELY(change)) {
            above = fill_cell(kind, field, above, unzigzag(change));
            field += stride;
            rows--;
            continue;
        }
        uint64_t repeats = read_change(&cursor);
        repeats = repeats < rows ? repeats + 1 : rows;
        rows -= repeats;
        for (; repeats; repeats--, field += stride)
            above = fill_cell(kind, field, above, 0);
    }
    *source = cursor;
}

static void decode_integers(struct cursor *cursor, char kind, char *field, size_t stride,
                            size_t rows)
{
    if (kind == FIELD_INT)
        decode_column(cursor, FIELD_INT, field, stride, rows);
    else if (kind == FIELD_LEFT)
        decode_column(cursor, FIELD_LEFT, field, stride, rows);
    else
        decode_column(cursor, FIELD_SUM, field, stride, rows);
}

static bool decode_block(const struct block *block, const struct record_layout *layout, char *field)
{
    struct cursor cursor = cursor_over(block->columns);
    for (const char *kind = layout->fields; *kind; field += field_size(*kind++)) {
        bool present = cursor_has_more(&cursor);
        if (present && *kind != FIELD_TEXT) {
            decode_integers(&cursor, *kind, field, layout->size, block->rows);
            continue;
        }
        for (size_t row = 0; row < block->rows; row++) {
            void *cell = field + row * layout->size;
            if (*kind == FIELD_TEXT)
                *(struct text *)cell = present ? cursor_text(&cursor) : text_of("");
            else
                *(int64_t *)cell = UNMEASURED;
        }
    }
    return !cursor.failed;
}

bool chunk_decoder_next(struct chunk_decoder *decoder, uint64_t types, struct buffer *records,
                        struct chunk_block *decoded)
{
    for (struct block block; next_block(&decoder->blocks, &block);) {
        const struct record_layout *layout = record_layout(block.type);
        if (!layout || !(types >> block.type & 1))
            continue;
        /* The slack lets a visitor treat the last row as a whole union. */
        bool whole = buffer_reserve(records, block.rows * layout->size + sizeof(union record)) &&
                     decode_block(&block, layout, (char *)records->data + records->size);
        *decoded = (struct chunk_block){block.type, whole ? block.rows : 0, records->size, !whole};
        records->size += decoded->count * layout->size;
        return true;
    }
    return false;
}

void chunk_block_visit(const struct chunk_block *block, const struct buffer *records,
                       record_visitor *visit, void *user)
{
    size_t size = record_layout(block->type)->size;
    for (size_t row = 0; row < block->count; row++)
        visit(user, block->type, (union record *)(records->data + block->offset + row * size));
}

bool chunk_decoder_visit(struct chunk_decoder *decoder, uint64_t types, record_visitor *visit,
                         void *user)
{
    bool whole = true;
    struct cursor start = decoder->blocks;
    for (struct chunk_block block; chunk_decoder_next(decoder, types, &decoder->rows, &block);) {
        chunk_block_visit(&block, &decoder->rows, visit, user);
        decoder->rows.size = 0;
        whole &= !block.malformed;
    }
    decoder->blocks = start;
    return whole;
}
