/*
 * How counts are kept in a colour channel. It starts at 1 and each fragment multiplies it by
 * `factor`, which blending can do whatever the shader wrote.
 */
#pragma once

#include "shim/gl/api.h"

struct scale {
    GLenum format;
    float factor;
    int most;     /* the highest count that can be told from its neighbours */
    float *edges; /* edges[n] lies between the values for n and for n + 1 */
};

/* False if memory ran out. */
bool scale_init(struct scale *scale, bool full_precision);
void scale_finish(struct scale *scale);
/* Sets `*inexact` for a count over `most`, and for a value that is no count. */
int scale_count(const struct scale *scale, float value, bool *inexact);
