/* What judging a run leaves behind, for those who explain its hitches. */
#pragma once

#include "analyzer/causes/clues.h"

struct causes {
    GArray *clues;        /* struct clue */
    GArray *frame_splits; /* struct breakdown, for each frame of each hitch in turn */
    size_t *first_split;  /* by hitch */
};
