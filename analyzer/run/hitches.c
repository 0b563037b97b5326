#include "analyzer/run/private.h"

/* Keeps the detector's sums in range whatever a trace holds; about twelve days. */
static constexpr int64_t LONGEST_FRAME_US = INT64_C(1) << 40;

struct search {
    struct run *run;
    struct window *window;
    struct hitch_detector detector;
    int64_t primed; /* made-up frames that were fed first */
    GArray *hitches;
};

static void excuse_pause(struct window *window, double start, double end)
{
    for (size_t i = window_index_at(window, start);
         i < window->frame_count && frame_start_us(&window->frames[i]) < end; i++) {
        struct frame *frame = &window->frames[i];
        double overlap = fmin(end, (double)frame->end_us) - fmax(start, frame_start_us(frame));
        frame->active_us -= (int64_t)fmin(overlap, (double)MIN(frame->active_us, INT64_MAX / 2));
    }
}

static bool is_pause(const struct record_event *event)
{
    return event->kind == EVENT_PAUSE ||
           (event->kind == EVENT_GOVERNOR && event->id == GOVERNOR_TURN);
}

static void excuse_pauses(struct run *run)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    double free_from = 0;
    for (const struct record_event *event = events; count--; event++) {
        double start = fmax(measured(event->time_us), free_from);
        double end = measured(event->time_us) + measured(event->value);
        if (!is_pause(event) || !(end > start))
            continue;
        free_from = end;
        for (size_t i = 0; i < run->window_count; i++)
            excuse_pause(run->windows[i], start, end);
    }
}

/* A snapshot begins in mid-run, where the recorder's detector already knew the usual frame time. */
static void prime(struct search *search)
{
    const struct record_snapshot *snapshot = search->run->snapshot;
    const struct window *window = search->window;
    bool has_culprit = snapshot && snapshot->trigger == SNAPSHOT_HITCH;
    const struct window *origin = has_culprit ? run_window(search->run, snapshot->window) : nullptr;
    double times[HITCH_MEDIAN_FRAMES];
    size_t count = 0;
    for (; count < MIN(window->frame_count, HITCH_MEDIAN_FRAMES); count++) {
        if (window == origin && window->frames[count].number >= snapshot->frame)
            break;
        times[count] = (double)MIN(window->frames[count].active_us, LONGEST_FRAME_US);
    }
    int64_t usual = count ? (int64_t)stats_median(times, count) : 0;
    for (size_t i = 0; i < HITCH_MEDIAN_FRAMES; i++)
        search->detector.recent[i] = usual;
    search->primed = search->detector.fed = HITCH_MEDIAN_FRAMES;
    search->detector.settled = true;
}

static void add_hitch(struct search *search, const struct hitch_run *found)
{
    struct hitch hitch = {.window = search->window,
                          .first = found->first - search->primed,
                          .count = found->frames,
                          .budget_us = found->budget_us};
    for (size_t i = 0; i < hitch.count; i++) {
        struct frame *frame = &search->window->frames[hitch.first + i];
        frame->flags |= FRAME_IN_HITCH;
        hitch.us += (double)frame->active_us;
        hitch.gpu_us += frame->gpu_us;
    }
    g_array_append_val(search->hitches, hitch);
}

static void search_window(struct search *search)
{
    struct window *window = search->window;
    struct hitch_limits limits = {};
    struct hitch_run found;
    bool from_start = window->frames[0].number == 0;
    if (!from_start)
        prime(search);
    for (size_t i = 0; i < window->frame_count; i++) {
        const struct frame *frame = &window->frames[i];
        if (!i || frame->scene != frame[-1].scene)
            limits = options_hitch_limits(&search->run->options, frame_scene(window, frame));
        /* Sampling slows the GPU too, which the recorder cannot time as its own doing. */
        int64_t longest =
            frame->flags & FRAME_OVERDRAW_SAMPLED ? (int64_t)limits.target_us : LONGEST_FRAME_US;
        if (hitch_feed(&search->detector, MIN(frame->active_us, longest), &limits, &found))
            add_hitch(search, &found);
    }
    if (hitch_finish(&search->detector, &found))
        add_hitch(search, &found);
    window->startup_frames = search->detector.startup_frames;
    window->lone_slow_frames = search->detector.lone_slow_frames;
}

void hitches_find(struct run *run)
{
    GArray *hitches = g_array_new(false, false, sizeof(struct hitch));
    excuse_pauses(run);
    for (size_t i = 0; i < run->window_count; i++)
        search_window(&(struct search){.run = run, .window = run->windows[i], .hitches = hitches});
    run->hitch_count = hitches->len;
    run->hitches = (struct hitch *)g_array_free(hitches, false);
    for (size_t i = 0; i < run->hitch_count; i++) {
        struct hitch *hitch = &run->hitches[i];
        hitch->startup = hitch->first < hitch->window->startup_frames;
    }
}
