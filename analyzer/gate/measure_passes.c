/* What each render pass adds to a scene's draws, vertices, fragments and GPU time. */
#include "analyzer/gate/measure.h"
#include "analyzer/passes/names.h"

struct pass_sums {
    double draws, vertices, fragments, gpu_us;
};

struct pass_reader {
    const struct measurement *measurement;
    GHashTable *by_tally; /* to a table from pass ids to struct pass_sums */
    struct frame_cursor at;
    struct tally *tally; /* these two are that frame's */
    GHashTable *passes;
};

static struct pass_sums *sums_at(struct pass_reader *reader, int64_t window, int64_t number,
                                 int64_t pass)
{
    struct frame_cursor *at = &reader->at;
    if (frame_cursor_move(at, reader->measurement->run, window, number)) {
        reader->tally = tally_of(reader->measurement, at->window, at->frame);
        reader->passes = at->frame && frame_is_timed(at->frame)
                             ? g_hash_table_lookup(reader->by_tally, reader->tally)
                             : nullptr;
    }
    if (!reader->passes || pass <= 0)
        return nullptr;
    struct pass_sums *sums = g_hash_table_lookup(reader->passes, (void *)pass);
    if (!sums)
        g_hash_table_insert(reader->passes, (void *)pass, sums = g_new0(struct pass_sums, 1));
    return sums;
}

static void take_fragments(struct pass_reader *reader, const struct record_fragments *row)
{
    struct pass_sums *sums = sums_at(reader, row->window, row->frame, row->pass);
    if (!sums || row->fragments < 0)
        return;
    sums->fragments += measured(row->fragments);
    reader->tally->counted_frames +=
        !reader->tally->last_counted || reader->at.frame > reader->tally->last_counted;
    reader->tally->last_counted = MAX(reader->tally->last_counted, reader->at.frame);
}

static void take(void *user, enum record_type type, const union record *record)
{
    struct pass_reader *reader = user;
    if (type == RECORD_pass) {
        const struct record_pass *row = &record->pass;
        struct pass_sums *sums = sums_at(reader, row->window, row->frame, row->pass);
        if (sums) {
            sums->draws += measured_or_zero(row->draws);
            sums->vertices += measured_or_zero(row->vertices);
        }
    } else if (type == RECORD_fragments) {
        take_fragments(reader, &record->fragments);
    } else {
        const struct record_gpu_segment *row = &record->gpu_segment;
        struct pass_sums *sums = sums_at(reader, row->window, row->frame, row->pass);
        if (sums && reader->at.frame->gpu_us <= reader->tally->typical_gpu_us)
            sums->gpu_us += measured_or_zero(row->busy_us);
    }
}

static void sum_up(const struct measurement *measurement, const struct tally *tally,
                   GHashTable *passes)
{
    double frames = tally->frames->len, typical_frames = 0, fragments = 0;
    for (size_t i = 0; i < tally->frames->len; i++)
        typical_frames += tally_frame(tally, i)->gpu_us <= tally->typical_gpu_us;
    void *id;
    const struct pass_sums *sums;
    GHashTableIter each;
    g_hash_table_iter_init(&each, passes);
    while (g_hash_table_iter_next(&each, &id, (void **)&sums)) {
        fragments += sums->fragments;
        if (!measurement->with_shares)
            continue;
        const char *name = pass_name(measurement->run, (int64_t)id);
        share_add(tally->figures, METRIC_DRAWS, "pass", name, sums->draws / frames);
        share_add(tally->figures, METRIC_VERTICES, "pass", name, sums->vertices / frames);
        share_add(tally->figures, METRIC_FRAGMENTS, "pass", name,
                  sums->fragments / tally->counted_frames);
        share_add(tally->figures, METRIC_GPU_MS, "pass", name, sums->gpu_us / typical_frames / 1e3);
    }
    tally->figures->values[METRIC_FRAGMENTS] = fragments / tally->counted_frames;
}

static void destroy_table(void *table)
{
    g_hash_table_unref(table);
}

void measure_passes(const struct measurement *measurement)
{
    uint64_t types = RECORD_BIT(fragments) |
                     (measurement->with_shares ? RECORD_BIT(pass) | RECORD_BIT(gpu_segment) : 0);
    g_autoptr(GHashTable) by_tally =
        g_hash_table_new_full(nullptr, nullptr, nullptr, destroy_table);
    for (size_t i = 0; i < measurement->tallies->len; i++) {
        struct tally *tally = measurement->tallies->pdata[i];
        if (tally->frames->len)
            g_hash_table_insert(by_tally, tally,
                                g_hash_table_new_full(nullptr, nullptr, nullptr, g_free));
    }
    struct pass_reader reader = {.measurement = measurement, .by_tally = by_tally};
    trace_visit(&measurement->run->trace, types, take, &reader);
    void *tally, *passes;
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_tally);
    while (g_hash_table_iter_next(&each, &tally, &passes))
        sum_up(measurement, tally, passes);
}
