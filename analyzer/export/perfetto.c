/* The tracks of the Perfetto export, and its frames, scenes and hitches. */
#include "analyzer/export/perfetto.h"

#include "analyzer/causes/explain.h"

const struct track *perfetto_thread_track(struct perfetto *perfetto, int64_t thread,
                                          enum thread_track which)
{
    static const char *const titles[THREAD_TRACKS] = {"GL calls", "Shaders", "Waits"};
    struct track *tracks = g_hash_table_lookup(perfetto->threads, GUINT_TO_POINTER(thread));
    if (!tracks) {
        tracks = g_new0(struct track, THREAD_TRACKS);
        g_hash_table_insert(perfetto->threads, GUINT_TO_POINTER(thread), tracks);
    }
    if (!tracks[which].ids[0]) {
        const char *name = run_thread_name(perfetto->run, thread);
        g_autofree char *title = g_strdup_printf("%s: %s (%" G_GINT64_FORMAT ")", titles[which],
                                                 name ? name : "thread", thread);
        tracks[which] = events_add_track(&perfetto->events, perfetto->app_group, title);
    }
    return &tracks[which];
}

static void open_span(struct events *events, const struct track *track, const char *name,
                      const struct frame *first, const struct frame *last)
{
    double start_us = frame_start_us(first);
    events_slice(events, track, name, start_us, fmax((double)last->end_us - start_us, 0));
}

static void write_scenes(struct events *events, const struct track *track,
                         const struct window *window, struct span span)
{
    const struct frame *first = window->frames + span.first, *end = first + span.count;
    for (const struct frame *last = first; last < end; last++) {
        if (last + 1 < end && last[1].scene == first->scene)
            continue;
        open_span(events, track, frame_scene(window, first), first, last);
        first = last + 1;
    }
}

static void add_window(struct perfetto *perfetto, const struct window *window, struct span span)
{
    struct events *events = &perfetto->events;
    g_autofree char *name =
        g_strdup_printf("Window %" G_GINT64_FORMAT "%s%s", window->id, window->title ? ": " : "",
                        window->title ? window->title : "");
    int group = events_add_group(events, name);
    struct window_tracks *tracks = g_new0(struct window_tracks, 1);
    tracks->scenes = events_add_track(events, group, "Scenes");
    tracks->hitches = events_add_track(events, group, "Hitches");
    tracks->frames = events_add_track(events, group, "Frames");
    tracks->gpu = events_add_track(events, group, "GPU passes");
    g_hash_table_insert(perfetto->windows, (void *)window, tracks);
    write_scenes(events, &tracks->scenes, window, span);
}

static void write_hitch(struct perfetto *perfetto, const struct track *track,
                        const struct hitch *hitch)
{
    struct events *events = &perfetto->events;
    const struct frame *first = &hitch->window->frames[hitch->first];
    struct culprit culprit = culprit_of(perfetto->run, hitch);
    open_span(events, track, cause_name(hitch->verdict.cause), first, first + hitch->count - 1);
    events_number(events, "frame", (double)first->number);
    events_number(events, "cause_ms", hitch->verdict.cause_us / 1e3);
    events_text(events, "culprit", culprit.text);
    events_text(events, "call_site", culprit.call_site);
    events_text(events, "advice", culprit.advice);
}

static void write_counters(struct perfetto *perfetto, const struct track *track,
                           const struct frame *frame, double memory_kb)
{
    struct events *events = &perfetto->events;
    events_counter(events, track, "Frame time", frame_start_us(frame));
    events_number(events, "ms", (double)frame->interval_us / 1e3);
    if (!isnan(memory_kb) && memory_kb != perfetto->memory_kb) {
        perfetto->memory_kb = memory_kb;
        events_counter(events, &perfetto->marks, "Resident memory", (double)frame->end_us);
        events_number(events, "MiB", memory_kb / 1024);
    }
}

static void write_frame(void *user, const struct window *window, size_t index)
{
    struct perfetto *perfetto = user;
    struct events *events = &perfetto->events;
    const struct window_tracks *tracks = g_hash_table_lookup(perfetto->windows, window);
    const struct frame *frame = &window->frames[index];
    const struct hitch *hitch = run_hitch_at(perfetto->run, window, index);
    struct record_frame record = run_frame_record(perfetto->run, window, index);
    char name[32];
    snprintf(name, sizeof name, "Frame %" G_GINT64_FORMAT, frame->number);
    open_span(events, &tracks->frames, name, frame, frame);
    events_number(events, "cpu_ms", frame->cpu_us / 1e3);
    events_number(events, "gpu_ms", frame->gpu_us / 1e3);
    events_number(events, "draws", measured(record.draws));
    write_counters(perfetto, &tracks->frames, frame, measured(record.memory_kb));
    if (record.present_us > 0)
        events_slice(events, perfetto_thread_track(perfetto, frame->thread, TRACK_CALLS), "swap",
                     (double)frame->end_us - (double)record.present_us, (double)record.present_us);
    if (hitch && hitch->first == index)
        write_hitch(perfetto, &tracks->hitches, hitch);
}

void export_perfetto(const struct selection *selection, FILE *out)
{
    struct run *run = selection->run;
    g_autoptr(GHashTable) windows = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_autoptr(GHashTable) threads = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    struct perfetto perfetto = {
        .selection = selection, .run = run, .windows = windows, .threads = threads};
    events_init(&perfetto.events, out);
    for (size_t i = 0; i < run->window_count; i++) {
        struct span span = selection_frames(selection, run->windows[i]);
        if (span.count)
            add_window(&perfetto, run->windows[i], span);
    }
    perfetto.app_group = events_add_group(&perfetto.events, run->app ? run->app : "App");
    perfetto.marks = events_add_track(&perfetto.events, perfetto.app_group, "Events");
    selection_visit(selection, write_frame, &perfetto);
    perfetto_write_records(&perfetto);
    events_finish(&perfetto.events);
}
