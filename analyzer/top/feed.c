#include "analyzer/top/feed.h"

#include "analyzer/causes/explain.h"
#include "analyzer/common/terminal.h"
#include "analyzer/trace/limits.h"
#include "analyzer/trace/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 20, LATEST_PROGRAMS = 64, LARGEST_EXTENT = 16 << 20 };

#define SHADER_DEFINITIONS                                                  \
    (RECORD_BIT(source) | RECORD_BIT(program) | RECORD_BIT(program_label) | \
     RECORD_BIT(saved_binary))
#define RECIPES (RECORD_BIT(link_recipe) | RECORD_BIT(draw_recipe))

static int64_t file_size(const struct feed *feed)
{
    struct stat status;
    return fstat(feed->file, &status) == 0 ? status.st_size : 0;
}

static void append_extent(const struct feed *feed, struct extent extent, struct buffer *bytes)
{
    size_t size = MAX(extent.to - extent.from, 0);
    if (!size || !buffer_reserve(bytes, size))
        return;
    ssize_t got = pread(feed->file, bytes->data + bytes->size, size, extent.from);
    bytes->size += MAX(got, 0);
}

static void add_frame(struct feed *feed, const struct record_frame *frame)
{
    struct series *series = g_hash_table_lookup(feed->windows_by_id, (void *)frame->window);
    if (!series && feed->windows->len == MOST_WINDOWS)
        return;
    if (!series) {
        series = g_new0(struct series, 1);
        series->window = frame->window;
        g_ptr_array_add(feed->windows, series);
        g_hash_table_insert(feed->windows_by_id, (void *)frame->window, series);
    }
    if (frame->scene != feed->limits_scene || !feed->limits.target_us) {
        feed->limits_scene = frame->scene;
        feed->limits =
            options_hitch_limits(&feed->run->options, run_scene_name(feed->run, frame->scene));
    }
    series_add(series, frame, feed->offset, &feed->limits);
}

static void add_step(struct feed *feed, const struct record_build *record)
{
    struct record_build *step = g_memdup2(record, sizeof *record);
    step->call = step->group = step->detail = text_of("");
    g_ptr_array_add(feed->steps, step);
    ledger_add(feed->ledger, step);
    struct account *account = ledger_charged(feed->ledger, step);
    if (!account)
        return;
    g_queue_remove(&feed->latest_programs, account);
    g_queue_push_head(&feed->latest_programs, account);
    if (feed->latest_programs.length > LATEST_PROGRAMS)
        g_queue_pop_tail(&feed->latest_programs);
}

static void take(void *user, enum record_type type, const union record *record)
{
    struct feed *feed = user;
    if (type == RECORD_frame)
        add_frame(feed, &record->frame);
    else if (type == RECORD_build)
        add_step(feed, &record->build);
    else if (type == RECORD_end)
        feed->end = record->end.how;
    else if (type != RECORD_event)
        store_define(&feed->run->trace, type, record);
    else if (record->event.kind == EVENT_SNAPSHOT_SAVED)
        feed->snapshot = trace_text(&feed->run->trace, record->event.text);
}

static void read_chunks(struct feed *feed, struct text bytes)
{
    uint64_t types = (store_definition_types() & ~RECIPES) | RECORD_BIT(frame) | RECORD_BIT(build) |
                     RECORD_BIT(event) | RECORD_BIT(end);
    for (struct chunk_info info; bytes.size;) {
        enum chunk_status status = chunk_decoder_open(feed->decoder, bytes, &info);
        if (status != CHUNK_OK) {
            feed->damaged = status != CHUNK_CUT;
            return;
        }
        chunk_decoder_visit(feed->decoder, types, take, feed);
        feed->offset += (int64_t)info.size;
        for (size_t i = 0; i < feed->windows->len; i++)
            series_note_chunk(feed->windows->pdata[i], feed->offset);
        bytes = (struct text){bytes.data + info.size, bytes.size - info.size};
    }
}

bool feed_update(struct feed *feed)
{
    int64_t start = feed->offset, size = file_size(feed);
    struct buffer bytes = {};
    for (int64_t reach = READ_BYTES; feed->offset < size && !feed->damaged;) {
        struct extent extent = {feed->offset, MIN(feed->offset + reach, size)};
        bytes.size = 0;
        append_extent(feed, extent, &bytes);
        read_chunks(feed, buffer_text(&bytes));
        if (extent.to == size)
            break;
        reach *= feed->offset == extent.from ? 2 : 1;
        progress_show("Catching up", (double)feed->offset, (double)size);
    }
    progress_clear();
    buffer_finish(&bytes);
    return feed->offset > start;
}

static bool open_first_chunk(struct feed *feed, const char *path, GError **error)
{
    struct buffer bytes = {};
    struct chunk_info info;
    append_extent(feed, (struct extent){0, READ_BYTES}, &bytes);
    if (bytes.size && chunk_decoder_open(feed->decoder, buffer_text(&bytes), &info) == CHUNK_OK)
        feed->first_chunk =
            g_memdup2(bytes.data, feed->offset = feed->first_size = (int64_t)info.size);
    buffer_finish(&bytes);
    if (!feed->first_chunk)
        return error_set(error, "%s cannot be read as a trace yet", path);
    feed->run = run_open_bytes((struct text){feed->first_chunk, feed->first_size}, error);
    return feed->run;
}

bool feed_init(struct feed *feed, const char *path, GError **error)
{
    *feed = (struct feed){
        .windows = g_ptr_array_new_with_free_func((GDestroyNotify)series_destroy),
        .decoder = chunk_decoder_create(),
        .windows_by_id = g_hash_table_new(nullptr, nullptr),
        .steps = g_ptr_array_new_with_free_func(g_free),
    };
    feed->file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (feed->file < 0)
        return error_set(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!open_first_chunk(feed, path, error))
        return false;
    feed->ledger = ledger_of(feed->run);
    feed_update(feed);
    return true;
}

void feed_finish(struct feed *feed)
{
    run_close(feed->run);
    g_queue_clear(&feed->latest_programs);
    g_ptr_array_unref(feed->windows);
    g_ptr_array_unref(feed->steps);
    g_hash_table_unref(feed->windows_by_id);
    chunk_decoder_destroy(feed->decoder);
    g_free(feed->first_chunk);
    if (feed->file >= 0)
        close(feed->file);
}

/* One chunk, to stand in for the first. Programs are named from the feed's own catalog. */
static void append_definitions(struct feed *feed, struct buffer *bytes)
{
    struct chunk_encoder *encoder = chunk_encoder_create();
    uint64_t types = store_definition_types() & ~RECIPES & ~SHADER_DEFINITIONS;
    for (; encoder && types; types &= types - 1) {
        enum record_type type = __builtin_ctzll(types);
        size_t count, size = record_layout(type)->size;
        const char *records = trace_records(&feed->run->trace, type, &count);
        for (size_t i = 0; i < count && !chunk_encoder_is_full(encoder); i++)
            chunk_encoder_add(encoder, type, (const union record *)(records + i * size));
    }
    struct text chunk = encoder ? chunk_encoder_finish(encoder, 0) : text_of("");
    buffer_append(bytes, chunk.data, chunk.size);
    chunk_encoder_destroy(encoder);
}

static void judge(struct run *run, const struct series *series, struct recent_hitch *recent)
{
    const struct window *window = run_window(run, series->window);
    const struct frame *frame = window ? window_frame(window, recent->frame) : nullptr;
    const struct hitch *hitch = nullptr;
    for (size_t i = frame ? (size_t)(frame - window->frames) : 0;
         frame && !hitch && i < window->frame_count &&
         window->frames[i].number - recent->frame < recent->frames;
         i++)
        hitch = run_hitch_at(run, window, i);
    /* As when the process was stopped, which only the full reading knows. */
    recent->dismissed = frame && !hitch;
    if (!hitch)
        return;
    struct culprit culprit = culprit_of(run, hitch);
    recent->cause = cause_name(hitch->verdict.cause);
    recent->culprit = g_strconcat(culprit.text, culprit.call_site ? ", from " : nullptr,
                                  culprit.call_site, nullptr);
}

void feed_examine(struct feed *feed, const struct series *series, struct recent_hitch *hitch)
{
    struct buffer bytes = {};
    struct extent extent = {MAX(hitch->extent.from, feed->first_size), hitch->extent.to};
    hitch->examined = true;
    if (extent.to - extent.from > LARGEST_EXTENT)
        return;
    append_definitions(feed, &bytes);
    append_extent(feed, extent, &bytes);
    struct run *run = run_open_bytes(buffer_text(&bytes), nullptr);
    if (run) {
        catalog_lend(feed->ledger->catalog, run);
        judge(run, series, hitch);
    }
    run_close(run);
    buffer_finish(&bytes);
}
