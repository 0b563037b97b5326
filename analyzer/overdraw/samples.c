#include "analyzer/overdraw/samples.h"

#include <inttypes.h>

enum { MOST_TARGETS = 64, MOST_ROWS = 4096 };

struct loader {
    struct trace *trace;
    GPtrArray *samples;
    GHashTable *open; /* the targets of each frame whose overdraw_frame is still to come */
};

const char *series_name(enum overdraw_layer series)
{
    static const char *const names[] = {"opaque", "transparent", "ui", "scene"};
    return names[series];
}

const char *target_name(struct run *run, const struct overdraw_target *target)
{
    if (target->record.traits & PASS_WINDOW)
        return "window";
    return target->record.label.size ? trace_text(&run->trace, target->record.label) : "off-screen";
}

struct count_reader counts_open(const struct overdraw_target *target, enum overdraw_layer series)
{
    return (struct count_reader){target, series, cursor_over(target->record.counts), {0}};
}

bool counts_next(struct count_reader *reader)
{
    struct count_run *run = &reader->run;
    run->x += run->length;
    if (run->x == reader->target->columns) {
        run->x = 0;
        run->y++;
    }
    uint64_t length = cursor_varint(&reader->cursor);
    int counts[SERIES_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        uint64_t count = cursor_varint(&reader->cursor);
        counts[layer] = (int)MIN(count, OVERDRAW_MOST_LAYERS);
    }
    counts[LAYER_SCENE] = counts[LAYER_OPAQUE] + counts[LAYER_TRANSPARENT];
    run->count = counts[reader->series];
    run->length = (int)MIN(length, (uint64_t)(reader->target->columns - run->x));
    return !reader->cursor.failed && run->length && run->y < reader->target->rows;
}

static bool read_histogram(struct cursor *cursor, double pixels, struct layer_figures *figures)
{
    uint64_t bins = cursor_varint(cursor);
    double total = 0;
    for (uint64_t layers = 0; layers < bins && !cursor->failed; layers++) {
        double count = (double)cursor_varint(cursor);
        total += count;
        figures->fragments += count * (double)layers;
        figures->most = count ? (double)layers : figures->most;
        figures->covered += layers ? count : 0;
        figures->warm += layers > WARM_LAYERS ? count : 0;
        figures->hot += layers > HOT_LAYERS ? count : 0;
    }
    return !cursor->failed && total == pixels;
}

static bool is_side(int64_t side)
{
    return side > 0 && side <= OVERDRAW_MOST_SIDE;
}

static bool measure_target(struct overdraw_target *target)
{
    const struct record_overdraw_target *record = &target->record;
    if (!is_side(record->width) || !is_side(record->height) || !is_side(record->step))
        return false;
    target->pixels = (double)(record->width * record->height);
    target->columns = overdraw_thinned(record->width, record->step);
    target->rows = overdraw_thinned(record->height, record->step);
    struct cursor cursor = cursor_over(record->histograms);
    for (int series = 0; series < SERIES_COUNT; series++)
        if (!read_histogram(&cursor, target->pixels, &target->figures[series]))
            return false;
    return target->columns * target->rows <= OVERDRAW_COUNTS_PIXELS;
}

static void destroy_target(void *data)
{
    struct overdraw_target *target = data;
    g_array_unref(target->programs);
    g_array_unref(target->draws);
    g_free(target);
}

static void destroy_sample(void *data)
{
    g_ptr_array_unref(((struct overdraw_sample *)data)->targets);
    g_free(data);
}

static char *key_of(int64_t window, int64_t frame)
{
    return g_strdup_printf("%" PRId64 " %" PRId64, window, frame);
}

static void take_target(struct loader *loader, const struct record_overdraw_target *record)
{
    g_autofree char *key = key_of(record->window, record->frame);
    GPtrArray *targets = g_hash_table_lookup(loader->open, key);
    struct overdraw_target target = {.record = *record};
    if ((targets ? targets->len == MOST_TARGETS
                 : g_hash_table_size(loader->open) == MOST_SAMPLES) ||
        !measure_target(&target))
        return;
    if (!targets)
        g_hash_table_insert(loader->open, g_steal_pointer(&key),
                            targets = g_ptr_array_new_with_free_func(destroy_target));
    trace_keep_texts(loader->trace, RECORD_overdraw_target, &target.record);
    target.programs = g_array_new(false, false, sizeof(struct record_overdraw_program));
    target.draws = g_array_new(false, false, sizeof(struct record_overdraw_draw));
    g_ptr_array_add(targets, g_memdup2(&target, sizeof target));
}

static void take_culprit(struct loader *loader, enum record_type type, const union record *record)
{
    const struct record_overdraw_program *row = &record->overdraw_program; /* both begin alike */
    g_autofree char *key = key_of(row->window, row->frame);
    GPtrArray *targets = g_hash_table_lookup(loader->open, key);
    if (!targets || (uint64_t)row->target >= targets->len || (uint64_t)row->layer >= LAYER_COUNT)
        return;
    struct overdraw_target *target = targets->pdata[row->target];
    GArray *rows = type == RECORD_overdraw_draw ? target->draws : target->programs;
    if (rows->len == MOST_ROWS)
        return;
    g_array_append_vals(rows, record, 1);
    trace_keep_texts(loader->trace, type, rows->data + (rows->len - 1) * record_layout(type)->size);
}

/* The scene is drawn in the window's shape, with a depth test, and at full size; reflections and
 * shadow maps each fall short somewhere. Fragments settle the rest. */
static double likeness_to_scene(const struct overdraw_target *target,
                                const struct record_overdraw_frame *frame)
{
    const struct record_overdraw_target *record = &target->record;
    double fragments = target->figures[LAYER_SCENE].fragments;
    double shape = frame->shot_width ? (double)(record->width * frame->shot_height) /
                                           (double)(record->height * frame->shot_width)
                                     : 1;
    int merits = 4 * !(record->traits & PASS_SHADOW_SHAPED) + 2 * (fabs(shape - 1) < 0.1) +
                 !!(record->traits & PASS_DEPTH_TEST);
    return fragments ? 1 + merits + log1p(fragments) / 100 : 0;
}

static void choose_targets(struct overdraw_sample *sample)
{
    double best_likeness = 0, most_ui = 0;
    for (size_t i = 0; i < sample->targets->len; i++) {
        const struct overdraw_target *target = sample->targets->pdata[i];
        double likeness = likeness_to_scene(target, &sample->record);
        if (likeness > best_likeness || !sample->scene)
            sample->scene = target;
        if (target->figures[LAYER_UI].fragments > most_ui)
            sample->ui = target;
        best_likeness = MAX(best_likeness, likeness);
        most_ui = MAX(most_ui, target->figures[LAYER_UI].fragments);
    }
}

static bool shot_is_sound(const struct record_overdraw_frame *record)
{
    return is_side(record->shot_width) && is_side(record->shot_height) &&
           record->shot_width * record->shot_height <= OVERDRAW_SHOT_PIXELS &&
           record->shot.size == (size_t)(3 * record->shot_width * record->shot_height);
}

/* A sample that lacks a target is dropped: the missing one may be the scene. */
static void take_frame(struct loader *loader, const struct record_overdraw_frame *record)
{
    struct overdraw_sample *sample = g_new0(struct overdraw_sample, 1);
    sample->record = *record;
    g_autofree char *key = key_of(record->window, record->frame);
    GPtrArray *targets = g_hash_table_lookup(loader->open, key);
    sample->targets = targets ? g_ptr_array_ref(targets) : g_ptr_array_new();
    g_hash_table_remove(loader->open, key);
    if (sample->targets->len != record->targets || record->window < 0 || record->frame < 0) {
        destroy_sample(sample);
        return;
    }
    if (!shot_is_sound(record))
        sample->record.shot.size = sample->record.shot_width = 0;
    trace_keep_texts(loader->trace, RECORD_overdraw_frame, &sample->record);
    choose_targets(sample);
    g_ptr_array_add(loader->samples, sample);
}

static void take(void *user, enum record_type type, const union record *record)
{
    struct loader *loader = user;
    if (loader->samples->len == MOST_SAMPLES)
        return;
    if (type == RECORD_overdraw_frame)
        take_frame(loader, &record->overdraw_frame);
    else if (type == RECORD_overdraw_target)
        take_target(loader, &record->overdraw_target);
    else
        take_culprit(loader, type, record);
}

const GPtrArray *overdraw_samples(struct run *run)
{
    struct loader loader = {&run->trace, g_datalist_get_data(&run->attachments, "overdraw"),
                            nullptr};
    if (loader.samples)
        return loader.samples;
    loader.samples = g_ptr_array_new_with_free_func(destroy_sample);
    loader.open =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    /* A chunk holds its rows type by type, so each kind is read in a turn of its own. */
    trace_visit(&run->trace, RECORD_BIT(overdraw_target), take, &loader);
    trace_visit(&run->trace, RECORD_BIT(overdraw_program) | RECORD_BIT(overdraw_draw), take,
                &loader);
    trace_visit(&run->trace, RECORD_BIT(overdraw_frame), take, &loader);
    g_hash_table_unref(loader.open);
    g_datalist_set_data_full(&run->attachments, "overdraw", loader.samples,
                             (GDestroyNotify)g_ptr_array_unref);
    return loader.samples;
}
