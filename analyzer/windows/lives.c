#include "analyzer/windows/lives.h"

double last_frame_end_us(const struct run *run)
{
    double end_us = 0;
    for (size_t i = 0; i < run->window_count; i++) {
        const struct window *window = run->windows[i];
        end_us = fmax(end_us, (double)window->frames[window->frame_count - 1].end_us);
    }
    return end_us;
}

GHashTable *releases_of(struct run *run, enum event_kind kind)
{
    GHashTable *releases = g_hash_table_new(nullptr, nullptr);
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == kind)
            g_hash_table_insert(
                releases, (void *)(kind == EVENT_WINDOW_RELEASED ? events[i].window : events[i].id),
                (void *)&events[i]);
    return releases;
}

const char *window_name(const struct run *run, int64_t id)
{
    const struct record_window *window = DEFINITION(&run->trace, window, id);
    const char *title = window ? trace_text_or_null(&run->trace, window->title) : nullptr;
    return title ? trace_printf(&run->trace, "window %.0f '%s'", (double)id, title)
                 : trace_printf(&run->trace, "window %.0f", (double)id);
}

const char *frame_phrase(const struct run *run, int64_t window_id, double time_us)
{
    const struct window *window = run_window(run, window_id);
    if (!window)
        return window_id > 0 ? trace_printf(&run->trace, " in %s", window_name(run, window_id))
                             : "";
    size_t index = window_index_at(window, time_us);
    double number = index < window->frame_count ? (double)window->frames[index].number
                                                : (double)window->frames[index - 1].number + 1;
    return trace_printf(&run->trace, " in frame %.0f of %s", number, window_name(run, window_id));
}
