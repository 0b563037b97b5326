#include "shim/base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

int64_t hash_text(struct text text, uint64_t seed)
{
    return (int64_t)(XXH3_64bits_withSeed(text.data ? text.data : "", text.size, seed) >> 1 | 1);
}
