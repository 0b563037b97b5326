/*
 * A chunk decoder that notices when a file is being read in order, and then has spare cores decode
 * what comes next. The results are the same either way. It belongs to one thread at a time.
 */
#pragma once

#include "format/chunk.h"

struct chunk_reader;

/* For all readers. Call it while no other thread reads. */
void chunk_readers_expect(unsigned at_once);

struct chunk_reader *chunk_reader_create(void);
void chunk_reader_destroy(struct chunk_reader *reader);
/* `file` must outlive the reader. */
void chunk_reader_may_read_ahead(struct chunk_reader *reader, struct text file);
/* Ends its threads, until it next reads a long stretch. */
void chunk_reader_rest(struct chunk_reader *reader);
/* As chunk_decoder_open and chunk_decoder_visit. */
enum chunk_status chunk_reader_open(struct chunk_reader *reader, struct text bytes, uint64_t types,
                                    struct chunk_info *info);
bool chunk_reader_visit(struct chunk_reader *reader, record_visitor *visit, void *user);
