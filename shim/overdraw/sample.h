/* What has been counted of one frame. It belongs to a thread, and holds no GL object. */
#pragma once

#include "format/overdraw.h"
#include "shim/base/map.h"
#include "shim/gl/debug.h"

enum { MOST_TALLIES = 64 };

/* A program's part of a layer. */
struct share {
    enum overdraw_layer layer;
    int64_t program, draws, fragments;
};

struct counted_draw {
    struct share *share;
    int64_t number, vertices, fragments, stack;
    struct text call;
    char group[GROUP_PATH_SIZE];
};

/* The counts of one target. */
struct tally {
    uint64_t image;
    int width, height, samples;
    unsigned traits;
    struct label label;
    bool has_perspective; /* a draw with the fixed-function matrices had */
    int64_t draws, inexact_pixels;
    uint16_t (*counts)[LAYER_COUNT]; /* from the bottom row up */
    struct map shares;
    struct counted_draw top[OVERDRAW_TOP]; /* the most fragments first */
};

struct screenshot {
    int width, height;
    uint8_t *rgb; /* from the top row down */
};

/* Whose frame it is. A window has no id before its first frame ends, and then goes by its surface;
 * with neither, it is whichever window is swapped first. */
struct owner {
    int64_t window, frame;
    const struct window *surface;
};

struct sample {
    struct sample *next;
    struct owner owner;
    bool spoiled; /* some counts were lost, so none is recorded */
    int64_t draws, post_draws, depth_only_draws, left_out[LEFT_OUT_COUNT];
    int64_t pixels_kept, pixels_read;
    int tally_count;
    struct tally *tallies[MOST_TALLIES];
    struct map composites; /* the images that were given a finished picture */
    struct screenshot shot;
};

/* Finds or adds it. nullptr if memory ran out, as for the others below. */
struct sample *sample_open(struct sample **samples, struct owner owner);
/* Takes the window's sample off the list. nullptr if it has none. */
struct sample *sample_take(struct sample **samples, struct owner owner);
void sample_record(const struct sample *sample, int64_t window);
void sample_destroy(struct sample *sample);

struct tally *sample_find_tally(const struct sample *sample, uint64_t image);
/* Also nullptr once the frame has too many targets. */
struct tally *sample_add_tally(struct sample *sample, const struct tally *description);
struct share *tally_share(struct tally *tally, enum overdraw_layer layer, int64_t program);
void tally_rank_draw(struct tally *tally, const struct counted_draw *draw);

/* The smallest step that thins a picture to this many pixels. */
int thinning_step(int width, int height, int most_pixels);
