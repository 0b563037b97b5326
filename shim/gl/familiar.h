/*
 * Lets a draw skip its examination when the program, the fixed state and the kinds of bound
 * textures are ones that this pass has drawn with. Any other change sets `context->changed`, and
 * forgets them.
 */
#pragma once

#include "shim/base/base.h"

enum { FAMILIAR_BITS = 6 };

struct familiar {
    bool touched; /* since the last draw, which the next one therefore cannot be batched with */
    uint64_t signature; /* a sum of hashes, so a change that is undone leaves it as it was */
    uint64_t known[1 << FAMILIAR_BITS];
};

static inline unsigned familiar_slot(const struct familiar *familiar)
{
    return familiar->signature >> (64 - FAMILIAR_BITS);
}

static inline bool familiar_misses(const struct familiar *familiar)
{
    return familiar->touched && familiar->known[familiar_slot(familiar)] != familiar->signature;
}

static inline void familiar_remember(struct familiar *familiar)
{
    familiar->known[familiar_slot(familiar)] = familiar->signature;
}

/* Moves every later signature away from the known ones. */
static inline void familiar_forget(struct familiar *familiar)
{
    familiar->signature += UINT64_C(0xd1342543de82ef95);
}
