#include "analyzer/passes/tally.h"

#define PASS_ROWS (RECORD_BIT(pass) | RECORD_BIT(gpu_segment))

/* GPU results are written a few chunks after their frames. */
enum { LATE_CHUNKS = 3 };

static void *key_of(int64_t window, int64_t id)
{
    return (void *)((uint64_t)id + (uint64_t)window * UINT64_C(0x9e3779b97f4a7c15));
}

const struct pass_sums *pass_tally_find(const struct pass_tally *tally, int64_t window, int64_t id)
{
    return g_hash_table_lookup(tally->passes_by_key, key_of(window, id));
}

static struct pass_sums *sums_of(struct pass_tally *tally, int64_t window, int64_t id)
{
    /* Frames repeat their passes in order, which saves most look-ups. */
    struct pass_sums *sums = tally->latest ? tally->latest->next : nullptr;
    if (sums && sums->id == id && sums->window == window)
        return tally->latest = sums;
    sums = g_hash_table_lookup(tally->passes_by_key, key_of(window, id));
    if (!sums) {
        sums = g_memdup2(&(struct pass_sums){window, id, .last_frame = -1, .last_gpu_frame = -1},
                         sizeof *sums);
        g_hash_table_insert(tally->passes_by_key, key_of(window, id), sums);
        g_ptr_array_add(tally->passes, sums);
    }
    if (tally->latest)
        tally->latest->next = sums;
    return tally->latest = sums;
}

/* False if the frame is not wanted. */
static bool seek(struct pass_tally *tally, int64_t window, int64_t number)
{
    if (frame_cursor_move(&tally->at, tally->run, window, number))
        tally->position = 0;
    const struct frame *frame = tally->at.frame;
    if (!frame)
        return false;
    if (!tally->only_window)
        return frame_is_timed(frame) && !(frame->flags & FRAME_GOVERNED);
    return tally->at.window == tally->only_window && frame >= tally->first && frame <= tally->last;
}

static void add_pass(struct pass_tally *tally, const struct record_pass *row)
{
    struct pass_sums *sums = sums_of(tally, row->window, row->pass);
    if (sums->last_frame != row->frame) {
        sums->frames++;
        sums->last_frame = row->frame;
        sums->position += tally->position++;
    }
#define ADD(name) sums->name += measured(row->name);
    PASS_COUNTS(ADD)
#undef ADD
}

static void add_program(struct pass_tally *tally, struct program_sums more)
{
    struct program_sums *sums = g_hash_table_lookup(tally->programs_by_hash, (void *)more.hash);
    if (!sums) {
        sums = g_memdup2(&(struct program_sums){.hash = more.hash}, sizeof *sums);
        g_hash_table_insert(tally->programs_by_hash, (void *)more.hash, sums);
        g_ptr_array_add(tally->programs, sums);
    }
    sums->gpu_us += more.gpu_us;
    sums->draws += more.draws;
}

static void add_segment(struct pass_tally *tally, const struct record_gpu_segment *row)
{
    if (isnan(tally->at.frame->gpu_us))
        return;
    struct pass_sums *sums = sums_of(tally, row->window, row->pass);
    sums->gpu_frames += sums->last_gpu_frame != row->frame;
    sums->last_gpu_frame = row->frame;
    sums->gpu_us += measured_or_zero(row->busy_us);
    if (row->program > 0)
        add_program(tally, (struct program_sums){row->program, measured_or_zero(row->busy_us), 1});
}

static void add_row(void *user, enum record_type type, const union record *row)
{
    bool is_merged = type == RECORD_gpu_segment && row->pass.pass == MERGED_PASSES;
    if ((row->pass.pass <= 0 && !is_merged) || !seek(user, row->pass.window, row->pass.frame))
        return;
    if (type == RECORD_pass)
        add_pass(user, &row->pass);
    else
        add_segment(user, &row->gpu_segment);
}

static void start(struct pass_tally *tally, struct run *run)
{
    *tally = (struct pass_tally){.passes = g_ptr_array_new_with_free_func(g_free),
                                 .programs = g_ptr_array_new_with_free_func(g_free),
                                 .run = run,
                                 .passes_by_key = g_hash_table_new(nullptr, nullptr),
                                 .programs_by_hash = g_hash_table_new(nullptr, nullptr)};
}

void pass_tally_run(struct pass_tally *tally, struct run *run)
{
    start(tally, run);
    trace_visit(&run->trace, PASS_ROWS, add_row, tally);
}

void pass_tally_span(struct pass_tally *tally, struct run *run, const struct window *window,
                     struct span span)
{
    start(tally, run);
    if (!span.count)
        return;
    tally->only_window = window;
    tally->first = &window->frames[span.first];
    tally->last = tally->first + span.count - 1;
    size_t end = MIN((size_t)tally->last->chunk + LATE_CHUNKS + 1, run->trace.chunks->len);
    for (size_t chunk = MAX(tally->first->chunk, 1) - 1; chunk < end; chunk++)
        trace_visit_chunk(&run->trace, chunk, PASS_ROWS, add_row, tally);
}

void pass_tally_finish(struct pass_tally *tally)
{
    g_ptr_array_unref(tally->passes);
    g_ptr_array_unref(tally->programs);
    g_hash_table_unref(tally->passes_by_key);
    g_hash_table_unref(tally->programs_by_hash);
}
