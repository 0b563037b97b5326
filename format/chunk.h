/*
 * A chunk is one checksummed zstd frame of records, stored column by column. A trace is a row of
 * chunks, each readable alone. An encoder or decoder belongs to one thread at a time.
 */
#pragma once

#include "format/records.h"

enum {
    CHUNK_MAX_BYTES = 256 << 20, /* decompressed */
    CHUNK_MAX_ROWS = 1 << 17,    /* of one type */
};

struct chunk_encoder;

struct chunk_encoder *chunk_encoder_create(void);
void chunk_encoder_destroy(struct chunk_encoder *encoder);
/* A record_visitor whose `user` is the encoder, so that decoders can feed it. */
void chunk_encoder_add(void *user, enum record_type type, const union record *record);
/* The RECORD_BITs of what has been added since the last chunk. */
uint64_t chunk_encoder_types(const struct chunk_encoder *encoder);
/* True when it is time to finish the chunk, well before a reader's limits. */
bool chunk_encoder_is_full(const struct chunk_encoder *encoder);
/* Empties the encoder. The result lasts until the next call; it is empty if memory ran out. */
struct text chunk_encoder_finish(struct chunk_encoder *encoder, uint64_t sequence);

enum chunk_status {
    CHUNK_OK,
    CHUNK_FOREIGN, /* not zstd, or not ours */
    CHUNK_CUT,
    CHUNK_DAMAGED,
    CHUNK_TOO_NEW,
    CHUNK_TOO_LARGE,
};

struct chunk_info {
    size_t size; /* in the file */
    uint64_t version, sequence;
    uint64_t types;    /* RECORD_BITs */
    size_t plain_size; /* what was decompressed, even if the chunk then proved bad */
    uint32_t rows[RECORD_TYPE_LIMIT];
};

struct chunk_decoder;

struct chunk_decoder *chunk_decoder_create(void);
void chunk_decoder_destroy(struct chunk_decoder *decoder);
/* Decompresses and checks the chunk at the start of `bytes`. */
enum chunk_status chunk_decoder_open(struct chunk_decoder *decoder, struct text bytes,
                                     struct chunk_info *info);
/* Visits the open chunk's records of the given types, by type and then in order. False if some
 * were malformed. */
bool chunk_decoder_visit(struct chunk_decoder *decoder, uint64_t types, record_visitor *visit,
                         void *user);

/* The same in two steps, so that one thread can decode what another visits. */
struct chunk_block {
    enum record_type type;
    size_t count, offset; /* of its records in the buffer */
    bool malformed;       /* it then has none */
};

/* Appends the next block of the given types to `records`; false if none is left. Their texts last
 * until another chunk is opened. */
bool chunk_decoder_next(struct chunk_decoder *decoder, uint64_t types, struct buffer *records,
                        struct chunk_block *decoded);
void chunk_block_visit(const struct chunk_block *block, const struct buffer *records,
                       record_visitor *visit, void *user);

#define CHUNK_MAGIC "GPTR"

/* What the integer in a column is expected to be; the difference is stored. */
static inline uint64_t column_prediction(char kind, uint64_t above, uint64_t left)
{
    return kind == FIELD_INT ? above : kind == FIELD_LEFT ? left : above + left;
}
