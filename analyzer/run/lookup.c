#include "analyzer/run/private.h"

#include <stdlib.h>

enum { CACHED_CHUNKS = 64, CACHED_ROWS = 1 << 15, MEMORY_REACH = 1024 };

struct frame_cache {
    struct cached_chunk {
        size_t place; /* the chunk's index + 1 */
        GArray *records;
        size_t latest; /* where the last search ended */
    } chunks[CACHED_CHUNKS];
    size_t rows;
};

struct lookup {
    GHashTable *swapped; /* thread to a GPtrArray of the windows that it swapped */
};

static int id_against_window(const void *id, const void *window)
{
    int64_t a = *(const int64_t *)id, b = (*(struct window *const *)window)->id;
    return (a > b) - (a < b);
}

struct window *run_window(const struct run *run, int64_t id)
{
    struct window **found = run->window_count ? bsearch(&id, run->windows, run->window_count,
                                                        sizeof(void *), id_against_window)
                                              : nullptr;
    return found ? *found : nullptr;
}

static int number_against_frame(const void *number, const void *frame)
{
    int64_t a = *(const int64_t *)number, b = ((const struct frame *)frame)->number;
    return (a > b) - (a < b);
}

struct frame *window_frame(const struct window *window, int64_t number)
{
    uint64_t guess = (uint64_t)number - (uint64_t)window->frames[0].number;
    if (guess < window->frame_count && window->frames[guess].number == number)
        return &window->frames[guess];
    return bsearch(&number, window->frames, window->frame_count, sizeof *window->frames,
                   number_against_frame);
}

size_t window_index_at(const struct window *window, double time_us)
{
    size_t low = 0, high = window->frame_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((double)window->frames[middle].end_us > time_us)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void note_swapper(GHashTable *swapped, uint32_t thread, struct window *window)
{
    GPtrArray *windows = g_hash_table_lookup(swapped, GUINT_TO_POINTER(thread));
    if (!windows)
        g_hash_table_insert(swapped, GUINT_TO_POINTER(thread), windows = g_ptr_array_new());
    if (!windows->len || windows->pdata[windows->len - 1] != window)
        g_ptr_array_add(windows, window);
}

static GPtrArray *windows_swapped_by(struct run *run, int64_t thread)
{
    if (!run->lookup) {
        run->lookup = g_new(struct lookup, 1);
        run->lookup->swapped =
            g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_ptr_array_unref);
        for (size_t w = 0; w < run->window_count; w++) {
            const struct frame *frames = run->windows[w]->frames;
            for (size_t i = 0; i < run->windows[w]->frame_count; i++)
                if (!i || frames[i].thread != frames[i - 1].thread)
                    note_swapper(run->lookup->swapped, frames[i].thread, run->windows[w]);
        }
    }
    return g_hash_table_lookup(run->lookup->swapped, GUINT_TO_POINTER(thread));
}

const struct frame *run_frame_at(struct run *run, int64_t time_us, int64_t thread,
                                 const struct window **window)
{
    GPtrArray *own = windows_swapped_by(run, thread);
    struct window **windows = own ? (struct window **)own->pdata : run->windows;
    const struct frame *best = nullptr;
    *window = nullptr;
    for (size_t i = 0; i < (own ? own->len : run->window_count) && (own || !best); i++) {
        size_t index = window_index_at(windows[i], (double)time_us);
        const struct frame *frame = windows[i]->frames + index;
        if (index < windows[i]->frame_count && (!best || frame->end_us < best->end_us)) {
            best = frame;
            *window = windows[i];
        }
    }
    return best;
}

static int frame_against_hitch(const void *wanted, const void *element)
{
    const struct hitch *key = wanted, *hitch = element;
    if (key->window != hitch->window)
        return key->window->id < hitch->window->id ? -1 : 1;
    return key->first < hitch->first ? -1 : key->first >= hitch->first + hitch->count;
}

const struct hitch *run_hitch_at(const struct run *run, const struct window *window, size_t index)
{
    struct hitch key = {.window = window, .first = index};
    if (!(window->frames[index].flags & FRAME_IN_HITCH))
        return nullptr;
    return bsearch(&key, run->hitches, run->hitch_count, sizeof key, frame_against_hitch);
}

static void keep_record(void *records, enum record_type, const union record *record)
{
    g_array_append_val(records, record->frame);
}

static void empty_cache(struct frame_cache *cache)
{
    for (size_t i = 0; i < CACHED_CHUNKS; i++)
        g_clear_pointer(&cache->chunks[i].records, g_array_unref);
    *cache = (struct frame_cache){};
}

static struct cached_chunk *cached(struct run *run, size_t chunk)
{
    struct frame_cache *cache = run->cache ? run->cache : (run->cache = g_malloc0(sizeof *cache));
    struct cached_chunk *entry = &cache->chunks[chunk % CACHED_CHUNKS];
    if (entry->place == chunk + 1)
        return entry;
    if (cache->rows > CACHED_ROWS)
        empty_cache(cache);
    if (!entry->records)
        entry->records = g_array_new(false, false, sizeof(struct record_frame));
    g_array_set_size(entry->records, 0);
    trace_visit_chunk(&run->trace, chunk, RECORD_BIT(frame), keep_record, entry->records);
    cache->rows += entry->records->len;
    entry->place = chunk + 1;
    entry->latest = 0;
    return entry;
}

struct record_frame run_frame_record(struct run *run, const struct window *window, size_t index)
{
    const struct frame *frame = &window->frames[index];
    struct cached_chunk *chunk = cached(run, frame->chunk);
    size_t count = chunk->records->len;
    /* Outwards from the last one found, because windows' frames are interleaved. */
    for (size_t tries = 0; tries <= 2 * count; tries++) {
        size_t at = tries % 2 ? chunk->latest + (tries + 1) / 2 : chunk->latest - tries / 2;
        if (at >= count)
            continue;
        const struct record_frame *record = &g_array_index(chunk->records, struct record_frame, at);
        if (record->frame == frame->number && record->window == window->id) {
            chunk->latest = at;
            return *record;
        }
    }
    /* The file was changed under us. */
    struct record_frame unknown;
    memset(&unknown, (int)UNMEASURED, sizeof unknown);
    return unknown;
}

double run_memory_kb(struct run *run, const struct window *window, size_t index)
{
    double kb = NAN;
    for (size_t back = 0; isnan(kb) && back <= MIN(index, MEMORY_REACH); back++)
        kb = measured(run_frame_record(run, window, index - back).memory_kb);
    return kb;
}

const char *run_thread_name(const struct run *run, int64_t thread)
{
    const struct record_thread *definition = DEFINITION(&run->trace, thread, thread);
    return definition ? trace_text_or_null(&run->trace, definition->name) : nullptr;
}

void lookup_finish(struct run *run)
{
    if (run->cache)
        empty_cache(run->cache);
    if (run->lookup)
        g_hash_table_unref(run->lookup->swapped);
    g_free(run->cache);
    g_free(run->lookup);
}
