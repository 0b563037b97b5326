#include "analyzer/trace/limits.h"

bool limit_refuse(const char *path, const char *limit, GError **error)
{
    return error_set(error, "%s is over the limit of %s", path, limit);
}

static const char *limit_exceeded(const struct expansion *so_far)
{
    if (so_far->frames > MOST_FRAMES)
        return G_STRINGIFY(MOST_FRAMES) " frames";
    if (so_far->bad_chunks > MOST_BAD_CHUNKS)
        return G_STRINGIFY(MOST_BAD_CHUNKS) " damaged chunks";
    if (so_far->plain_bytes > CHUNK_MAX_BYTES + 1000 * so_far->file_bytes)
        return "256 MiB, plus 1000 times its size, when decompressed";
    if (so_far->kept_rows > 2e6 + 8 * so_far->file_bytes)
        return "2 million records, plus 8 for each of its bytes";
    if (so_far->passing_rows > 20e6 + 500 * so_far->file_bytes)
        return "20 million pass and GPU records, plus 500 for each of its bytes";
    return nullptr;
}

bool expansion_allows(struct expansion *expansion, enum chunk_status status,
                      const struct chunk_info *info, const char *path, GError **error)
{
    expansion->plain_bytes += (double)info->plain_size;
    expansion->bad_chunks += status != CHUNK_OK;
    expansion->frames += info->rows[RECORD_frame];
    for (uint64_t types = info->types; types; types &= types - 1) {
        int type = __builtin_ctzll(types);
        bool passes = type != RECORD_frame && record_layout(type)->scope == SCOPE_FRAME;
        *(passes ? &expansion->passing_rows : &expansion->kept_rows) += info->rows[type];
    }
    const char *limit = limit_exceeded(expansion);
    return !limit || limit_refuse(path, limit, error);
}
