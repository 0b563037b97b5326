/*
 * A run: what a trace says about its windows, frames, scenes and hitches. Every `const char *` here
 * is clean text that lasts as long as the run. Frames are addressed by their index in the window,
 * which differs from their number in a snapshot or after a gap.
 */
#pragma once

#include "analyzer/causes/cause.h"
#include "analyzer/common/stats.h"
#include "analyzer/trace/trace.h"
#include "format/options.h"

#define SCENE_STARTUP "startup"
#define SCENE_UNTAGGED "default"

enum { FRAME_STARTUP = 1 << 6, FRAME_IN_HITCH = 1 << 7 }; /* beside enum frame_flag */

/* What is kept of every frame; run_frame_record has the rest. */
struct frame {
    int64_t number, end_us, interval_us; /* none is negative */
    int64_t active_us;                   /* less waits for input, pauses and our own doing */
    float gpu_us, compute_us, cpu_us;    /* NAN if unmeasured; gpu_us includes compute_us */
    /* From the frame's start: its last submission or its swap, and the GPU's finishing (or NAN). */
    float swap_at_us, gpu_done_us;
    uint32_t thread;
    uint32_t scene; /* an index into the window's scenes */
    uint32_t chunk;
    int32_t segments_due;
    uint8_t flags, gpu_missing;
};

/* Each field of the frame record, summed over the frames that measured it. */
enum { FRAME_FIELDS = sizeof(struct record_frame) / sizeof(int64_t) };
struct frame_sums {
    double frames, total[FRAME_FIELDS], unmeasured[FRAME_FIELDS];
};
#define FRAME_FIELD(name) (offsetof(struct record_frame, name) / sizeof(int64_t))
/* NAN if no frame measured it: FRAME_SUM(&scene->sums, draws). */
#define FRAME_SUM(sums, name) frame_sum(sums, FRAME_FIELD(name))
#define FRAME_MEAN(sums, name) frame_mean(sums, FRAME_FIELD(name))
double frame_sum(const struct frame_sums *sums, size_t field);
double frame_mean(const struct frame_sums *sums, size_t field);
void sums_merge(struct frame_sums *into, const struct frame_sums *from);

struct span {
    size_t first, count;
};

/* The frames of one window that share a scene name. */
struct scene {
    const char *name;
    GArray *spans; /* struct span: each visit */
    struct frame_sums sums;
};

struct window {
    int64_t id;
    const char *title;     /* or nullptr */
    int64_t context;       /* of its last frame */
    int64_t width, height; /* of its last frame */
    struct frame *frames;
    size_t frame_count;    /* at least 1 */
    size_t startup_frames; /* the first ones */
    struct scene **scenes; /* in order of appearance */
    size_t scene_count;
    struct frame_sums sums;
    double draws; /* with those after its last swap */
    int64_t lone_slow_frames;
    struct timing *timing; /* timing_of's cache */
};

struct hitch {
    const struct window *window;
    size_t first, count; /* indices of frames */
    bool startup;
    double us, budget_us, gpu_us; /* active time; the budget of one frame; NAN if unmeasured */
    struct verdict verdict;
};

struct run {
    struct trace trace;
    struct record_process process;          /* unmeasured and empty if its chunk was lost */
    struct options options;                 /* that it was recorded with */
    const char *app, *renderer;             /* or nullptr */
    const struct record_context *context;   /* that of the first window, or nullptr */
    const struct record_snapshot *snapshot; /* nullptr for a whole trace */
    const struct record_end *end;           /* nullptr if it has none */
    bool complete;
    double lost_records, missing_frames;
    double draws;            /* with those of no window */
    struct window **windows; /* those with frames, by id */
    size_t window_count;
    struct hitch *hitches; /* by window and then by time; startup's too */
    size_t hitch_count;

    GData *attachments; /* what other modules have worked out from the run */

    /* Private. */
    GStringChunk *option_texts;
    struct frame_cache *cache;
    struct lookup *lookup;
    struct causes *causes;
    struct symbols *symbols;
};

struct run *run_open(const char *path, GError **error);
/* `bytes` must outlive the run. */
struct run *run_open_bytes(struct text bytes, GError **error);
void run_close(struct run *run);

struct window *run_window(const struct run *run, int64_t id);            /* or nullptr */
struct frame *window_frame(const struct window *window, int64_t number); /* or nullptr */
/* The index of the first frame that ends after this time; frame_count if none does. */
size_t window_index_at(const struct window *window, double time_us);
/* The frame that a thread was working towards; for a thread that never swaps, the first window's
 * frame at that time. nullptr after the last frame. */
const struct frame *run_frame_at(struct run *run, int64_t time_us, int64_t thread,
                                 const struct window **window);
/* The hitch that a frame is in, or nullptr. */
const struct hitch *run_hitch_at(const struct run *run, const struct window *window, size_t index);
/* A frame's whole record. Quick for neighbouring frames. */
struct record_frame run_frame_record(struct run *run, const struct window *window, size_t index);
/* The resident set as last read by the end of this frame; NAN if it was not lately. */
double run_memory_kb(struct run *run, const struct window *window, size_t index);
const char *run_scene_name(const struct run *run, int64_t scene_id); /* the app's tag */
const char *run_thread_name(const struct run *run, int64_t thread);  /* or nullptr */

/* Rows come frame by frame, so a reader of them keeps its last look-up. Starts zeroed. */
struct frame_cursor {
    const struct window *window;
    const struct frame *frame; /* nullptr if the run has no such frame */
};

/* False if it was on that frame already. */
static inline bool frame_cursor_move(struct frame_cursor *cursor, const struct run *run,
                                     int64_t window, int64_t number)
{
    if (cursor->frame && cursor->frame->number == number && cursor->window->id == window)
        return false;
    cursor->window = run_window(run, window);
    cursor->frame = cursor->window ? window_frame(cursor->window, number) : nullptr;
    return true;
}

static inline const char *frame_scene(const struct window *window, const struct frame *frame)
{
    return window->scenes[frame->scene]->name;
}

static inline double frame_start_us(const struct frame *frame)
{
    return (double)frame->end_us - (double)frame->interval_us;
}

/* False for startup and overdraw-sampled frames, which stay out of a window's statistics. */
static inline bool frame_is_timed(const struct frame *frame)
{
    return !(frame->flags & (FRAME_STARTUP | FRAME_OVERDRAW_SAMPLED));
}
