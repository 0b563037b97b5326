#include "shim/overdraw/sample.h"

#include "shim/base/hash.h"

enum { MOST_PIXELS_KEPT = 80 << 20 };

static bool is_same_window(struct owner a, struct owner b)
{
    return a.window ? a.window == b.window : !a.surface || a.surface == b.surface;
}

APART struct sample *sample_take(struct sample **samples, struct owner owner)
{
    while (*samples && !is_same_window((*samples)->owner, owner))
        samples = &(*samples)->next;
    struct sample *sample = *samples;
    if (sample)
        *samples = sample->next;
    return sample;
}

APART struct sample *sample_open(struct sample **samples, struct owner owner)
{
    struct sample *sample = sample_take(samples, owner);
    /* Another thread has swapped the window since. */
    if (sample && sample->owner.frame != owner.frame) {
        sample_destroy(sample);
        sample = nullptr;
    }
    if (!sample && !(sample = calloc(1, sizeof *sample)))
        return nullptr;
    sample->owner = owner;
    sample->next = *samples;
    return *samples = sample;
}

APART void sample_destroy(struct sample *sample)
{
    for (int i = 0; i < sample->tally_count; i++) {
        struct tally *tally = sample->tallies[i];
        MAP_FOR_EACH (entry, &tally->shares)
            free(entry->value);
        map_finish(&tally->shares);
        free(tally->counts);
        free(tally);
    }
    map_finish(&sample->composites);
    free(sample->shot.rgb);
    free(sample);
}

struct tally *sample_find_tally(const struct sample *sample, uint64_t image)
{
    for (int i = 0; i < sample->tally_count; i++)
        if (sample->tallies[i]->image == image)
            return sample->tallies[i];
    return nullptr;
}

struct tally *sample_add_tally(struct sample *sample, const struct tally *description)
{
    int64_t pixels = (int64_t)description->width * description->height;
    if (sample->tally_count == MOST_TALLIES || sample->pixels_kept + pixels > MOST_PIXELS_KEPT)
        return nullptr;
    struct tally *tally = malloc(sizeof *tally);
    if (!tally)
        return nullptr;
    *tally = *description;
    if (!(tally->counts = calloc(pixels, sizeof *tally->counts))) {
        free(tally);
        return nullptr;
    }
    sample->pixels_kept += pixels;
    return sample->tallies[sample->tally_count++] = tally;
}

struct share *tally_share(struct tally *tally, enum overdraw_layer layer, int64_t program)
{
    uint64_t key = hash_mix(program, layer);
    struct share *share = map_get(&tally->shares, key);
    if (share || !(share = malloc(sizeof *share)))
        return share;
    *share = (struct share){.layer = layer, .program = program};
    if (map_put(&tally->shares, key, share))
        return share;
    free(share);
    return nullptr;
}

void tally_rank_draw(struct tally *tally, const struct counted_draw *draw)
{
    int place = OVERDRAW_TOP;
    for (; place && tally->top[place - 1].fragments < draw->fragments; place--)
        if (place < OVERDRAW_TOP)
            tally->top[place] = tally->top[place - 1];
    if (place < OVERDRAW_TOP)
        tally->top[place] = *draw;
}

int thinning_step(int width, int height, int most_pixels)
{
    int step = 1;
    while (overdraw_thinned(width, step) * overdraw_thinned(height, step) > most_pixels)
        step++;
    return step;
}
