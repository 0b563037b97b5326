/* How large a trace may be. docs/report.md states these limits, which lie far above real use. */
#pragma once

#include "analyzer/common/error.h"
#include "format/chunk.h"

/* Macros, so that messages can quote them. */
#define MOST_FRAMES 200000000
#define MOST_WINDOWS 20000
#define MOST_SCENES 200000 /* counted once for each window */
#define MOST_HITCHES 1000000
#define MOST_BAD_CHUNKS 10000

/* What a file has unpacked to so far. A few bytes can claim gigabytes. */
struct expansion {
    double file_bytes;
    double plain_bytes, kept_rows, passing_rows, frames, bad_chunks;
};

/* Counts a chunk that was opened, whatever its status. */
bool expansion_allows(struct expansion *expansion, enum chunk_status status,
                      const struct chunk_info *info, const char *path, GError **error);
/* Always false. */
bool limit_refuse(const char *path, const char *limit, GError **error);
