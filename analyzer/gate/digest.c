#include "analyzer/gate/digest.h"

#include "analyzer/gate/measure.h"

enum { MOST_SCENES = 4096 };

static void destroy_figures(void *figures)
{
    g_array_unref(((struct figures *)figures)->shares);
    g_free(figures);
}

static void destroy_tally(void *tally)
{
    g_array_unref(((struct tally *)tally)->frames);
    g_free(tally);
}

struct digest *digest_create(const char *path)
{
    struct digest *digest = g_new0(struct digest, 1);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *name = clean_line(text_of(file));
    digest->path = g_strdup(path);
    digest->name = g_intern_string(name);
    digest->scenes = g_ptr_array_new_with_free_func(destroy_figures);
    return digest;
}

void digest_destroy(struct digest *digest)
{
    g_ptr_array_unref(digest->scenes);
    g_clear_error(&digest->error);
    g_free(digest->path);
    g_free(digest);
}

struct share *share_add(struct figures *figures, enum metric metric, const char *kind,
                        const char *name, double value)
{
    if (!(value > 0))
        return nullptr;
    g_array_append_val(figures->shares,
                       ((struct share){metric, kind, g_intern_string(name), value, nullptr}));
    return &g_array_index(figures->shares, struct share, figures->shares->len - 1);
}

struct tally *tally_of(const struct measurement *measurement, const struct window *window,
                       const struct frame *frame)
{
    struct tally **tallies = frame ? g_hash_table_lookup(measurement->by_window, window) : nullptr;
    return tallies ? tallies[frame - window->frames] : nullptr;
}

static struct figures *create_figures(int64_t window, const char *scene)
{
    struct figures *figures = g_new(struct figures, 1);
    *figures = (struct figures){window, scene, .shares = g_array_new(0, 0, sizeof(struct share))};
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        figures->values[metric] = figures->medians[metric] = NAN;
    for (enum witness witness = 0; witness < WITNESS_COUNT; witness++)
        figures->witnesses[witness] = NAN;
    return figures;
}

struct sorter {
    struct digest *digest;
    struct measurement *measurement;
    const struct window *window;
    GHashTable *by_name;
};

static struct tally *tally_named(struct sorter *sorter, const char *name)
{
    struct tally *tally = g_hash_table_lookup(sorter->by_name, name);
    if (tally)
        return tally;
    tally = g_new0(struct tally, 1);
    tally->figures = create_figures(sorter->window->id, g_intern_string(name));
    tally->window = sorter->window;
    tally->frames = g_array_new(false, false, sizeof(uint32_t));
    g_hash_table_insert(sorter->by_name, (void *)name, tally);
    g_ptr_array_add(sorter->digest->scenes, tally->figures);
    g_ptr_array_add(sorter->measurement->tallies, tally);
    return tally;
}

static void sort_frames(struct digest *digest, struct measurement *measurement,
                        const struct window *window, const struct reading *reading)
{
    struct run *run = measurement->run;
    size_t slot = (size_t)CLAMP(window->id, 0, STARTUP_WINDOWS - 1);
    /* Frame 0 holds the loading, even when that is too quick to be a hitch. */
    size_t own = MAX(window->startup_frames, (size_t)(window->frames[0].number == 0));
    size_t startup = MAX(own, reading->least.frames[slot]);
    digest->startup.frames[slot] = MAX(digest->startup.frames[slot], own);

    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    struct sorter sorter = {digest, measurement, window, by_name};
    struct tally **tallies = g_new0(struct tally *, window->frame_count), *tally = nullptr;
    g_hash_table_insert(measurement->by_window, (void *)window, tallies);
    for (uint32_t i = 0; i < window->frame_count && digest->scenes->len <= MOST_SCENES; i++) {
        const struct frame *frame = &window->frames[i];
        if (i < startup) {
            tallies[i] = tally_named(&sorter, SCENE_STARTUP);
            tallies[i]->figures->frames++;
            if (reading->with_startup)
                g_array_append_val(tallies[i]->frames, i);
            /* A scene that startup outlasted was still entered. */
            tally_named(&sorter, run_scene_name(run, run_frame_record(run, window, i).scene));
            continue;
        }
        if (!tally || frame->scene != frame[-1].scene)
            tally = tally_named(&sorter, frame_scene(window, frame));
        tallies[i] = tally;
        tally->figures->frames++;
        if (frame_is_timed(frame))
            g_array_append_val(tally->frames, i);
    }
}

static void measure(struct digest *digest, struct run *run, const struct reading *reading)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(destroy_tally);
    g_autoptr(GHashTable) by_window = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    struct measurement measurement = {run, tallies, by_window, reading->with_shares,
                                      reading->with_shares && digest->with_details};
    for (size_t i = 0; i < run->window_count; i++)
        sort_frames(digest, &measurement, run->windows[i], reading);
    if (tallies->len > MOST_SCENES) {
        error_set(&digest->error, "%s has over %d scenes, counting each window's apart",
                  digest->path, MOST_SCENES);
        return;
    }
    for (size_t i = 0; i < tallies->len; i++) {
        struct tally *tally = tallies->pdata[i];
        if (!tally->frames->len)
            continue;
        measure_frames(&measurement, tally);
        measure_objects(&measurement, tally);
    }
    measure_hitches(&measurement);
    measure_compiles(&measurement);
    measure_sync_calls(&measurement);
    measure_machine(&measurement);
    measure_passes(&measurement);
    measure_overdraw(&measurement);
}

static void note_facts(struct digest *digest, struct run *run)
{
    const struct trace *trace = &run->trace;
    const struct window *window = run->windows[0];
    const char *timing = run->options.given[OPTION_gpu_timing];
    const char *facts[FACT_COUNT] = {
        [FACT_APP] = run->app,
        [FACT_GPU] = run->renderer,
        [FACT_DRIVER] = run->context ? trace_text_or_null(trace, run->context->version) : nullptr,
        [FACT_RESOLUTION] = window->width > 0 && window->height > 0
                                ? trace_printf(trace, "%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT,
                                               window->width, window->height)
                                : nullptr,
        [FACT_CPU] = trace_text_or_null(trace, run->process.cpu),
        [FACT_GPU_TIMING] = timing ? timing : option_table[OPTION_gpu_timing].default_text,
        [FACT_LABEL] = trace_text_or_null(trace, text_of(run->options.label)),
        [FACT_BUILD_ID] = trace_text_or_null(trace, run->process.build_id),
    };
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        digest->facts[fact] = g_intern_string(facts[fact]);
    digest->fingerprint = g_intern_string(
        trace_printf(trace, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, run->process.run_id,
                     window->frames[window->frame_count - 1].end_us));
    digest->started = measured(run->process.started_unix_us) / 1e6;
    digest->died = run_died(run);
    digest->complete = run->complete;
}

bool run_died(const struct run *run)
{
    return run->end && run->end->how == END_DIED;
}

struct run *run_open_with_frames(const char *path, GError **error)
{
    struct run *run = run_open(path, error);
    if (!run || run->window_count)
        return run;
    error_set(error, "%s has no frames, so there is nothing to judge", path);
    run_close(run);
    return nullptr;
}

void digest_fill(struct digest *digest, struct run *run, const struct reading *reading)
{
    g_ptr_array_set_size(digest->scenes, 0);
    note_facts(digest, run);
    measure(digest, run, reading);
}

void digest_load(struct digest *digest, const struct reading *reading)
{
    g_clear_error(&digest->error);
    struct run *run = run_open_with_frames(digest->path, &digest->error);
    if (run)
        digest_fill(digest, run, reading);
    run_close(run);
}
