/* A sample as records. docs/overdraw.md has the encodings. */
#include "shim/overdraw/sample.h"
#include "shim/record/recorder.h"

enum { BINS = 2 * OVERDRAW_MOST_LAYERS + 1 };

/* Where the run of pixels equal to this one ends. */
static int run_end(const uint16_t (*row)[LAYER_COUNT], int from, int width, int step)
{
    int x = from + step;
    while (x < width && !memcmp(row[x], row[from], sizeof *row))
        x += step;
    return x;
}

static const uint16_t (*row_from_top(const struct tally *tally, int y)) [LAYER_COUNT] {
    return (const uint16_t (*)[LAYER_COUNT])tally->counts +
           (size_t)(tally->height - 1 - y) * tally->width;
}

static void encode_histograms(const struct tally *tally, struct buffer *out)
{
    uint32_t (*bins)[BINS] = calloc(SERIES_COUNT, sizeof *bins);
    out->failed |= !bins;
    for (int y = 0; bins && y < tally->height; y++) {
        const uint16_t (*row)[LAYER_COUNT] = row_from_top(tally, y);
        for (int x = 0, end; x < tally->width; x = end) {
            end = run_end(row, x, tally->width, 1);
            for (int layer = 0; layer < LAYER_COUNT; layer++)
                bins[layer][row[x][layer]] += end - x;
            bins[LAYER_SCENE][row[x][LAYER_OPAQUE] + row[x][LAYER_TRANSPARENT]] += end - x;
        }
    }
    for (int series = 0; bins && series < SERIES_COUNT; series++) {
        int used = BINS;
        while (used && !bins[series][used - 1])
            used--;
        buffer_varint(out, used);
        for (int i = 0; i < used; i++)
            buffer_varint(out, bins[series][i]);
    }
    free(bins);
}

static void encode_counts(const struct tally *tally, int step, struct buffer *out)
{
    for (int y = 0; y < tally->height; y += step) {
        const uint16_t (*row)[LAYER_COUNT] = row_from_top(tally, y);
        for (int x = 0, end; x < tally->width; x = end) {
            end = run_end(row, x, tally->width, step);
            buffer_varint(out, (end - x) / step);
            for (int layer = 0; layer < LAYER_COUNT; layer++)
                buffer_varint(out, row[x][layer]);
        }
    }
}

static void record_culprits(const struct tally *tally, int64_t window, int64_t frame, int target)
{
    MAP_FOR_EACH (entry, &tally->shares) {
        const struct share *share = entry->value;
        RECORD_NOW(overdraw_program, window, frame, target, share->layer, share->program,
                   share->draws, share->fragments);
    }
    for (const struct counted_draw *draw = tally->top;
         draw < tally->top + OVERDRAW_TOP && draw->fragments; draw++)
        RECORD_NOW(overdraw_draw, window, frame, target, draw->share->layer, draw->share->program,
                   draw->number, draw->vertices, draw->fragments, draw->stack, draw->call,
                   text_of(draw->group));
}

static bool record_tally(const struct tally *tally, int64_t window, int64_t frame, int target)
{
    struct buffer histograms = {}, counts = {};
    int step = thinning_step(tally->width, tally->height, OVERDRAW_COUNTS_PIXELS);
    encode_histograms(tally, &histograms);
    encode_counts(tally, step, &counts);
    bool encoded = !histograms.failed && !counts.failed;
    if (encoded) {
        RECORD_NOW(overdraw_target, window, frame, target, tally->traits, tally->width,
                   tally->height, tally->samples, tally->draws, tally->inexact_pixels, step,
                   text_of(tally->label.text), buffer_text(&histograms), buffer_text(&counts));
        record_culprits(tally, window, frame, target);
    }
    buffer_finish(&histograms);
    buffer_finish(&counts);
    return encoded;
}

/* Differences compress far better than colours. */
static struct text encode_screenshot(const struct screenshot *shot)
{
    size_t size = (size_t)shot->width * shot->height * 3;
    for (size_t i = size; i-- > 3;)
        shot->rgb[i] -= shot->rgb[i - 3];
    return (struct text){(const char *)shot->rgb, size};
}

APART void sample_record(const struct sample *sample, int64_t window)
{
    bool whole = !sample->spoiled;
    for (int i = 0; whole && i < sample->tally_count; i++)
        whole = record_tally(sample->tallies[i], window, sample->owner.frame, i);
    if (!whole) {
        record_limit("an overdraw sample could not be completed, and was dropped");
        return;
    }
    const int64_t *left = sample->left_out;
    RECORD_NOW(overdraw_frame, window, sample->owner.frame, sample->tally_count, sample->post_draws,
               sample->depth_only_draws, left[LEFT_IN_QUERY], left[LEFT_IN_FEEDBACK],
               left[LEFT_WRITING_MEMORY], left[LEFT_IN_LIST], left[LEFT_ON_TARGET],
               left[LEFT_UNSUPPORTED], sample->shot.width, sample->shot.height,
               encode_screenshot(&sample->shot));
}
