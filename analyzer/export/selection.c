#include "analyzer/common/terminal.h"
#include "analyzer/export/export.h"

enum { PROGRESS_FRAMES = 4096 };

/* The frames that are left of one window. */
struct queue {
    const struct window *window;
    size_t next, end;
};

bool selection_has_window(const struct selection *selection, const struct window *window)
{
    return window && (!selection->window || selection->window == window);
}

struct span selection_frames(const struct selection *selection, const struct window *window)
{
    size_t first = window_index_at(window, selection->from_us);
    size_t end = window_index_at(window, selection->to_us);
    return (struct span){first,
                         selection_has_window(selection, window) && end > first ? end - first : 0};
}

static int by_next_end(const void *left, const void *right, void *)
{
    const struct queue *a = left, *b = right;
    int64_t a_us = a->window->frames[a->next].end_us, b_us = b->window->frames[b->next].end_us;
    if (a_us != b_us)
        return a_us < b_us ? -1 : 1;
    return (a->window->id > b->window->id) - (a->window->id < b->window->id);
}

/* Time order is also the file's order, so each chunk is decoded once however many windows it has.
 */
void selection_visit(const struct selection *selection, frame_visitor *visit, void *user)
{
    g_autoptr(GSequence) queues = g_sequence_new(g_free);
    size_t total = 0;
    for (size_t i = 0; i < selection->run->window_count; i++) {
        const struct window *window = selection->run->windows[i];
        struct span span = selection_frames(selection, window);
        struct queue queue = {window, span.first, span.first + span.count};
        if (span.count)
            g_sequence_insert_sorted(queues, g_memdup2(&queue, sizeof queue), by_next_end, nullptr);
        total += span.count;
    }
    for (size_t done = 0; done < total; done++) {
        GSequenceIter *earliest = g_sequence_get_begin_iter(queues);
        struct queue *queue = g_sequence_get(earliest);
        if (done % PROGRESS_FRAMES == 0)
            progress_show("Exporting frames", (double)done, (double)total);
        visit(user, queue->window, queue->next++);
        if (queue->next == queue->end)
            g_sequence_remove(earliest);
        else
            g_sequence_sort_changed(earliest, by_next_end, nullptr);
    }
    progress_clear();
}
