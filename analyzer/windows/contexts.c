#include "analyzer/windows/contexts.h"

static void destroy_use(void *use)
{
    g_hash_table_unref(((struct context_use *)use)->windows);
    g_free(use);
}

static void add_frames(GHashTable *uses, int64_t context, int64_t window, double frames,
                       int64_t end_us)
{
    struct context_use *use = g_hash_table_lookup(uses, (void *)context);
    if (!use) {
        use = g_new0(struct context_use, 1);
        use->windows = g_hash_table_new(nullptr, nullptr);
        g_hash_table_insert(uses, (void *)context, use);
    }
    use->frames += frames;
    use->last_us = fmax(use->last_us, (double)end_us);
    g_hash_table_add(use->windows, (void *)window);
}

static void take_frame(void *user, enum record_type type, const union record *record)
{
    struct run *run = user;
    const struct record_frame *frame = &record->frame;
    if (type == RECORD_frame && run_window(run, frame->window) &&
        DEFINITION(&run->trace, context, frame->context))
        add_frames(g_datalist_get_data(&run->attachments, __FILE__), frame->context, frame->window,
                   1, frame->end_us);
}

/* Saves a second reading. Only three or more contexts could average out to the last one. */
static bool kept_one_context(struct run *run, const struct window *window)
{
    return FRAME_SUM(&window->sums, context) == (double)window->context * window->sums.frames &&
           run_frame_record(run, window, 0).context == window->context;
}

static GHashTable *gather(struct run *run)
{
    GHashTable *uses = g_hash_table_new_full(nullptr, nullptr, nullptr, destroy_use);
    g_datalist_set_data_full(&run->attachments, __FILE__, uses, (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < run->window_count; i++) {
        if (!kept_one_context(run, run->windows[i])) {
            trace_visit(&run->trace, RECORD_BIT(frame), take_frame, run);
            return uses;
        }
    }
    for (size_t i = 0; i < run->window_count; i++) {
        const struct window *window = run->windows[i];
        add_frames(uses, window->context, window->id, (double)window->frame_count,
                   window->frames[window->frame_count - 1].end_us);
    }
    return uses;
}

const struct context_use *context_use(struct run *run, int64_t context)
{
    GHashTable *uses = g_datalist_get_data(&run->attachments, __FILE__);
    return g_hash_table_lookup(uses ? uses : gather(run), (void *)context);
}
