#include "analyzer/trace/reader.h"

#include "analyzer/trace/read_ahead.h"

/* Threads pay only for a long stretch, in which few chunks are skipped. */
enum { LEAST_STRETCH = 128 << 10, LONGEST_SKIP = 4 << 10 };

struct chunk_reader {
    struct chunk_decoder *decoder;
    struct text file;
    unsigned spare_cores;
    uint64_t types;
    size_t stretch_start, stretch_end; /* of what was last read in order */
    struct read_ahead *ahead;
    bool was_read_ahead; /* the open chunk */
};

static unsigned readers_at_once = 1;

void chunk_readers_expect(unsigned at_once)
{
    readers_at_once = MAX(at_once, 1);
}

struct chunk_reader *chunk_reader_create(void)
{
    return g_memdup2(&(struct chunk_reader){.decoder = chunk_decoder_create()},
                     sizeof(struct chunk_reader));
}

void chunk_reader_rest(struct chunk_reader *reader)
{
    g_clear_pointer(&reader->ahead, read_ahead_stop);
}

void chunk_reader_destroy(struct chunk_reader *reader)
{
    chunk_reader_rest(reader);
    chunk_decoder_destroy(reader->decoder);
    g_free(reader);
}

void chunk_reader_may_read_ahead(struct chunk_reader *reader, struct text file)
{
    reader->file = file;
    reader->spare_cores = MAX(g_get_num_processors() / readers_at_once, 1) - 1;
}

enum chunk_status chunk_reader_open(struct chunk_reader *reader, struct text bytes, uint64_t types,
                                    struct chunk_info *info)
{
    size_t at = (uintptr_t)bytes.data - (uintptr_t)reader->file.data;
    if (at >= reader->file.size || at - reader->stretch_end > LONGEST_SKIP ||
        types != reader->types) {
        chunk_reader_rest(reader);
        reader->stretch_start = at;
        reader->types = types;
    }
    if (!reader->ahead && reader->spare_cores && at - reader->stretch_start >= LEAST_STRETCH)
        reader->ahead = read_ahead_start((struct text){bytes.data, reader->file.size - at}, types,
                                         reader->spare_cores);
    reader->was_read_ahead = reader->ahead && read_ahead_seek(reader->ahead, bytes.data, info);
    enum chunk_status status =
        reader->was_read_ahead ? CHUNK_OK : chunk_decoder_open(reader->decoder, bytes, info);
    reader->stretch_end = at + info->size;
    return status;
}

bool chunk_reader_visit(struct chunk_reader *reader, record_visitor *visit, void *user)
{
    return reader->was_read_ahead
               ? read_ahead_visit(reader->ahead, visit, user)
               : chunk_decoder_visit(reader->decoder, reader->types, visit, user);
}
