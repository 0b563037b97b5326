/* The numbers in overdraw records, which docs/overdraw.md explains. Append only. */
#pragma once

enum overdraw_layer {
    LAYER_OPAQUE,
    LAYER_TRANSPARENT,
    LAYER_UI,
    LAYER_COUNT,
    LAYER_SCENE = LAYER_COUNT, /* opaque and transparent together */
    SERIES_COUNT
};

/* Why a draw was not counted. */
enum left_out {
    LEFT_IN_QUERY,
    LEFT_IN_FEEDBACK,
    LEFT_WRITING_MEMORY,
    LEFT_IN_LIST,
    LEFT_ON_TARGET,
    LEFT_UNSUPPORTED,
    LEFT_OUT_COUNT
};

enum {
    OVERDRAW_MOST_LAYERS = 10000, /* on a pixel, in each layer */
    OVERDRAW_MOST_SIDE = 16384,
    OVERDRAW_COUNTS_PIXELS = 2400000, /* stored pictures are thinned to these sizes */
    OVERDRAW_SHOT_PIXELS = 600000,
    OVERDRAW_TOP = 5,
};

/* The length of a side once every step-th pixel is taken. */
static inline int overdraw_thinned(int side, int step)
{
    return (side + step - 1) / step;
}
