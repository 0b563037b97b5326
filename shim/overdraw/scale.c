#include "shim/overdraw/scale.h"

#include "format/overdraw.h"

/* Both factors are exact in any format that a driver may keep the blend colour in. */
bool scale_init(struct scale *scale, bool full_precision)
{
    *scale = full_precision
                 ? (struct scale){GL_RGBA32F, 127.0F / 128, OVERDRAW_MOST_LAYERS, nullptr}
                 : (struct scale){GL_RGBA16F, 7.0F / 8, 60, nullptr};
    scale->edges = malloc((scale->most + 1) * sizeof *scale->edges);
    double value = 1;
    for (int n = 0; scale->edges && n <= scale->most; n++) {
        scale->edges[n] = (float)(value * (1 + scale->factor) / 2);
        value *= scale->factor;
    }
    return scale->edges;
}

void scale_finish(struct scale *scale)
{
    free(scale->edges);
}

int scale_count(const struct scale *scale, float value, bool *inexact)
{
    if (!(value <= 1)) {
        *inexact = true;
        return 1;
    }
    int low = 0, high = 1;
    while (high <= scale->most && value < scale->edges[high])
        high = MIN(2 * high, scale->most + 1);
    while (low < high) {
        int middle = (low + high) / 2;
        if (value < scale->edges[middle])
            low = middle + 1;
        else
            high = middle;
    }
    *inexact |= low > scale->most;
    return MIN(low, scale->most);
}
