/* Which layer a draw belongs to. State comes from the driver, because lists change it unseen. */
#pragma once

#include "shim/overdraw/lists.h"
#include "shim/overdraw/studio.h"

/* A draw that is being judged. */
struct candidate {
    struct call *call;
    struct studio *studio;
    struct sample *sample;
    const struct draw *draw;
    struct list_effects lists;
    struct destination destination;
    /* These come from candidate_examine. */
    unsigned traits;               /* enum pass_trait */
    bool has_perspective, is_flat; /* known only for fixed function */
};

void candidate_examine(struct candidate *candidate);
bool is_post_processing(const struct candidate *candidate);
enum overdraw_layer layer_of(const struct candidate *candidate);
