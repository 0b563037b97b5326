#include "analyzer/run/private.h"

#include "analyzer/run/symbols.h"

static void read_options(struct run *run)
{
    options_init(&run->options);
    run->option_texts = g_string_chunk_new(256);
    for (struct text rest = run->process.options, line, name; text_split(&rest, '\n', &line);) {
        if (!text_split(&line, '=', &name) || !line.size)
            continue;
        options_set(&run->options, option_named(name),
                    g_string_chunk_insert_len(run->option_texts, line.data, (gssize)line.size));
    }
}

static void read_identity(struct run *run)
{
    struct trace *trace = &run->trace;
    size_t count;
    const struct record_process *process = RECORDS(trace, process, &count);
    run->process = count ? *process
                         : (struct record_process){.pid = UNMEASURED,
                                                   .started_unix_us = UNMEASURED,
                                                   .cores = UNMEASURED,
                                                   .memory_mb = UNMEASURED};
    run->app = trace_text_or_null(trace, run->process.app);
    const struct record_context *contexts = RECORDS(trace, context, &count);
    const struct record_context *context =
        run->window_count ? DEFINITION(trace, context, run->windows[0]->context) : nullptr;
    run->context = context ? context : count ? contexts : nullptr;
    if (run->context)
        run->renderer = trace_text_or_null(trace, run->context->renderer);
    const struct record_snapshot *snapshot = RECORDS(trace, snapshot, &count);
    run->snapshot = count ? snapshot : nullptr;
    const struct record_end *end = RECORDS(trace, end, &count);
    run->end = count ? &end[count - 1] : nullptr;
}

static void count_totals(struct run *run)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_LOST)
            run->lost_records += measured_or_zero(events[i].value);
    double draws = 0;
    for (size_t i = 0; i < run->window_count; i++) {
        const struct window *window = run->windows[i];
        double first = run->snapshot ? (double)window->frames[0].number : 0;
        double last = (double)window->frames[window->frame_count - 1].number;
        run->missing_frames += last + 1 - first - (double)window->frame_count;
        draws += window->draws;
    }
    run->draws = fmax(run->draws, draws);
    const struct trace_damage *damage = &run->trace.damage;
    run->complete = run->end && run->end->how == END_EXIT && !damage->places && !damage->cut &&
                    !damage->missing_chunks && !damage->bad_records && !run->lost_records &&
                    !run->missing_frames;
}

static bool analyse(struct run *run, const char *exceeded, GError **error)
{
    if (exceeded)
        return limit_refuse(run->trace.path, exceeded, error);
    read_identity(run);
    read_options(run);
    count_totals(run);
    hitches_find(run);
    if (run->hitch_count > MOST_HITCHES)
        return limit_refuse(run->trace.path, G_STRINGIFY(MOST_HITCHES) " hitches", error);
    for (size_t i = 0; i < run->window_count; i++)
        scenes_settle(run, run->windows[i]);
    causes_judge(run);
    return true;
}

static struct run *open_path_or_bytes(const char *path, struct text bytes, GError **error)
{
    struct run *run = g_new0(struct run, 1);
    struct loader *loader = loader_create(run);
    struct trace_listener listener = loader_listener(loader);
    bool readable = path ? trace_init(&run->trace, path, &listener, error)
                         : trace_init_bytes(&run->trace, bytes, &listener, error);
    const char *exceeded = loader_finish(loader);
    if (readable && analyse(run, exceeded, error))
        return run;
    run_close(run);
    return nullptr;
}

struct run *run_open(const char *path, GError **error)
{
    return open_path_or_bytes(path, text_of(""), error);
}

struct run *run_open_bytes(struct text bytes, GError **error)
{
    return open_path_or_bytes(nullptr, bytes, error);
}

static void window_destroy(struct window *window)
{
    for (size_t i = 0; i < window->scene_count; i++)
        scene_destroy(window->scenes[i]);
    g_free(window->scenes);
    g_free(window->frames);
    g_free(window->timing);
    g_free(window);
}

void run_close(struct run *run)
{
    if (!run)
        return;
    g_datalist_clear(&run->attachments);
    causes_finish(run);
    symbols_finish(run);
    lookup_finish(run);
    for (size_t i = 0; i < run->window_count; i++)
        window_destroy(run->windows[i]);
    g_free(run->windows);
    g_free(run->hitches);
    g_clear_pointer(&run->option_texts, g_string_chunk_free);
    trace_finish(&run->trace);
    g_free(run);
}
