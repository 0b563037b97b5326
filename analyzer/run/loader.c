#include "analyzer/run/private.h"

struct growing_window {
    struct window *window;
    size_t frame_room;
    GPtrArray *scenes;
    GArray *scene_ids;
    GHashTable *scene_places; /* id to index + 1 */
};

struct loader {
    struct run *run;
    GTree *windows;
    struct growing_window *latest;
    GHashTable *leftovers;  /* window to draws */
    GArray *early_segments; /* that came before their frame */
    size_t scenes;
    const char *exceeded;
};

static int by_id(const void *a, const void *b)
{
    return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
}

struct loader *loader_create(struct run *run)
{
    struct loader *loader = g_new(struct loader, 1);
    *loader = (struct loader){
        .run = run,
        .windows = g_tree_new(by_id),
        .leftovers = g_hash_table_new(nullptr, nullptr),
        .early_segments = g_array_new(false, false, sizeof(struct record_gpu_segment)),
    };
    return loader;
}

static struct growing_window *find_window(struct loader *loader, int64_t id)
{
    if (!loader->latest || loader->latest->window->id != id)
        loader->latest = g_tree_lookup(loader->windows, (void *)id);
    return loader->latest;
}

static struct growing_window *add_window(struct loader *loader, int64_t id)
{
    struct growing_window *growing = g_new0(struct growing_window, 1);
    growing->window = g_new0(struct window, 1);
    growing->window->id = id;
    growing->scenes = g_ptr_array_new();
    growing->scene_ids = g_array_new(false, false, sizeof(int64_t));
    growing->scene_places = g_hash_table_new(nullptr, nullptr);
    g_tree_insert(loader->windows, (void *)id, growing);
    return growing;
}

static uint32_t scene_index(struct loader *loader, struct growing_window *growing, int64_t id)
{
    size_t place = (size_t)g_hash_table_lookup(growing->scene_places, (void *)id);
    if (!place) {
        g_ptr_array_add(growing->scenes, g_new0(struct scene, 1));
        g_array_append_val(growing->scene_ids, id);
        place = growing->scenes->len;
        loader->scenes++;
        g_hash_table_insert(growing->scene_places, (void *)id, (void *)place);
    }
    return place - 1;
}

static uint8_t missing_reason(int64_t stored)
{
    return stored >= 0 && stored < GPU_MISSING_COUNT ? stored : GPU_MISSING_COUNT;
}

static bool continues(const struct window *window, const struct record_frame *record)
{
    const struct frame *last = &window->frames[window->frame_count - 1];
    return record->frame > last->number && record->end_us >= last->end_us;
}

static void add_frame(struct loader *loader, const struct record_frame *record)
{
    struct growing_window *growing = find_window(loader, record->window);
    if (record->frame < 0 || record->end_us < 0 || record->interval_us < 0 ||
        (growing && !continues(growing->window, record))) {
        loader->run->trace.damage.bad_records++;
        return;
    }
    if (!growing && g_tree_nnodes(loader->windows) == MOST_WINDOWS)
        loader->exceeded = G_STRINGIFY(MOST_WINDOWS) " windows";
    if (loader->scenes > MOST_SCENES)
        loader->exceeded = G_STRINGIFY(MOST_SCENES) " scenes";
    if (loader->exceeded)
        return;
    if (!growing)
        growing = add_window(loader, record->window);
    struct window *window = growing->window;
    if (window->frame_count == growing->frame_room) {
        growing->frame_room = growing->frame_room * 2 + 1;
        window->frames = g_renew(struct frame, window->frames, growing->frame_room);
    }
    uint32_t scene = window->frame_count ? window->frames[window->frame_count - 1].scene : 0;
    if (!window->frame_count || g_array_index(growing->scene_ids, int64_t, scene) != record->scene)
        scene = scene_index(loader, growing, record->scene);
    window->frames[window->frame_count++] = (struct frame){
        .number = record->frame,
        .end_us = record->end_us,
        .interval_us = record->interval_us,
        .active_us = hitch_frame_us(record),
        .cpu_us = (float)measured(record->thread_cpu_us),
        .swap_at_us =
            (float)fmax(measured(record->interval_us) - measured_or_zero(record->present_us) -
                            measured_or_zero(record->own_us),
                        0),
        .gpu_done_us = record->gpu_segments > 0 ? 0 : NAN,
        .thread = record->thread,
        .scene = scene,
        .chunk = loader->run->trace.chunks->len - 1,
        .segments_due = CLAMP(record->gpu_segments, -1, INT32_MAX),
        .flags = MAX(record->flags, 0) & (FRAME_OVERDRAW_SAMPLED | FRAME_GOVERNED),
        .gpu_missing = missing_reason(record->gpu_missing),
    };
    window->context = record->context;
    window->width = record->width;
    window->height = record->height;
    sums_add(&((struct scene *)growing->scenes->pdata[scene])->sums, record, 1);
}

static bool join_segment(struct loader *loader, const struct record_gpu_segment *segment)
{
    struct growing_window *growing = find_window(loader, segment->window);
    struct frame *frame = growing ? window_frame(growing->window, segment->frame) : nullptr;
    if (!frame)
        return false;
    if (segment->missing && !frame->gpu_missing)
        frame->gpu_missing = missing_reason(segment->missing);
    frame->segments_due -= frame->segments_due >= 0;
    frame->gpu_us += (float)measured(segment->busy_us);
    float submit_us = (float)measured(segment->submit_us);
    float done_us = submit_us + (float)measured(segment->lag_us);
    if (submit_us > frame->swap_at_us)
        frame->swap_at_us = submit_us;
    if (isnan(done_us) || done_us > frame->gpu_done_us)
        frame->gpu_done_us = done_us;
    if (segment->compute > 0)
        frame->compute_us += (float)measured(segment->busy_us);
    return true;
}

static void take(void *user, enum record_type type, const union record *record)
{
    struct loader *loader = user;
    if (type == RECORD_frame)
        add_frame(loader, &record->frame);
    else if (type == RECORD_gpu_segment && !join_segment(loader, &record->gpu_segment))
        g_array_append_val(loader->early_segments, record->gpu_segment);
    else if (type == RECORD_leftover)
        g_hash_table_insert(loader->leftovers, (void *)record->leftover.window,
                            (void *)record->leftover.draws);
    else if (type == RECORD_totals)
        loader->run->draws = measured_or_zero(record->totals.draws);
}

struct trace_listener loader_listener(struct loader *loader)
{
    return (struct trace_listener){RECORD_BIT(frame) | RECORD_BIT(gpu_segment) |
                                       RECORD_BIT(leftover) | RECORD_BIT(totals),
                                   take, loader};
}

static void settle_gpu_time(struct frame *frame)
{
    if (frame->segments_due)
        frame->gpu_done_us = NAN;
    if (!frame->gpu_missing && (frame->segments_due || isnan(frame->gpu_us)))
        frame->gpu_missing = GPU_NEVER_ARRIVED;
    if (frame->gpu_missing)
        frame->gpu_us = frame->compute_us = NAN;
}

static gboolean finish_window(void *id, void *value, void *user)
{
    struct loader *loader = user;
    struct run *run = loader->run;
    struct growing_window *growing = value;
    struct window *window = run->windows[run->window_count++] = growing->window;
    const struct record_window *definition = DEFINITION(&run->trace, window, window->id);
    window->title = definition ? trace_text_or_null(&run->trace, definition->title) : nullptr;
    window->scene_count = growing->scenes->len;
    window->scenes = (struct scene **)g_ptr_array_free(growing->scenes, false);
    for (size_t i = 0; i < window->scene_count; i++) {
        window->scenes[i]->name =
            run_scene_name(run, g_array_index(growing->scene_ids, int64_t, i));
        sums_merge(&window->sums, &window->scenes[i]->sums);
    }
    window->draws = FRAME_SUM(&window->sums, draws) +
                    measured_or_zero((int64_t)g_hash_table_lookup(loader->leftovers, id));
    for (size_t i = 0; i < window->frame_count; i++)
        settle_gpu_time(&window->frames[i]);
    g_array_unref(growing->scene_ids);
    g_hash_table_unref(growing->scene_places);
    g_free(growing);
    return false;
}

const char *loader_finish(struct loader *loader)
{
    const char *exceeded = loader->exceeded;
    for (size_t i = 0; i < loader->early_segments->len; i++)
        join_segment(loader, &g_array_index(loader->early_segments, struct record_gpu_segment, i));
    loader->run->windows = g_new(struct window *, g_tree_nnodes(loader->windows));
    g_tree_foreach(loader->windows, finish_window, loader);
    g_tree_unref(loader->windows);
    g_hash_table_unref(loader->leftovers);
    g_array_unref(loader->early_segments);
    g_free(loader);
    return exceeded;
}
