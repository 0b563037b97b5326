/* GPU work that stays over the budget, or comes near the time at which drivers reset the GPU. */
#include "analyzer/common/text.h"
#include "analyzer/passes/names.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"

enum { FEWEST_FRAMES = 5 };
static constexpr double RISKY_SUBMISSION_US = 1e6;

/* Consecutive frames in which one pass was over the budget. */
struct streak {
    int64_t window, pass, first, frames;
    double worst_us;
};

struct pass_watch {
    int64_t frame;
    double frame_us; /* so far */
    struct streak streak;
};

struct search {
    struct run *run;
    double budget_us;
    GHashTable *watches; /* by window and pass */
    struct streak longest;
    struct record_gpu_segment slowest;
};

static void extend(struct search *search, struct pass_watch *watch)
{
    struct streak *streak = &watch->streak;
    uint64_t place = (uint64_t)watch->frame - (uint64_t)streak->first;
    if (!streak->frames || place > (uint64_t)streak->frames)
        *streak = (struct streak){streak->window, streak->pass, watch->frame, 1, 0};
    else if (place == (uint64_t)streak->frames)
        streak->frames++;
    streak->worst_us = fmax(streak->worst_us, watch->frame_us);
    if (streak->frames >= search->longest.frames)
        search->longest = *streak;
}

static void take_segment(void *user, enum record_type type, const union record *record)
{
    struct search *search = user;
    const struct record_gpu_segment *segment = &record->gpu_segment;
    if (type != RECORD_gpu_segment || segment->missing || segment->busy_us <= 0)
        return;
    if (segment->busy_us > search->slowest.busy_us)
        search->slowest = *segment;
    const struct window *window = run_window(search->run, segment->window);
    const struct frame *frame = window ? window_frame(window, segment->frame) : nullptr;
    if (segment->pass <= 0 || !frame || !frame_is_timed(frame) ||
        !(frame->gpu_us > search->budget_us))
        return;
    void *key = (void *)((uint64_t)segment->pass + (uint64_t)segment->window);
    struct pass_watch *watch = g_hash_table_lookup(search->watches, key);
    if (!watch) {
        watch = g_new(struct pass_watch, 1);
        *watch = (struct pass_watch){.streak = {.window = segment->window, .pass = segment->pass}};
        g_hash_table_insert(search->watches, key, watch);
    }
    watch->frame_us =
        (watch->frame == segment->frame ? watch->frame_us : 0) + (double)segment->busy_us;
    watch->frame = segment->frame;
    if (watch->frame_us > search->budget_us)
        extend(search, watch);
}

/* Most runs are spared a second reading. */
static bool is_at_risk(const struct window *window, double budget_us)
{
    int over = 0;
    for (size_t i = 0; i < window->frame_count; i++) {
        const struct frame *frame = &window->frames[i];
        over = frame->gpu_us > budget_us ? over + 1 : 0;
        if (over == FEWEST_FRAMES || frame->gpu_us >= RISKY_SUBMISSION_US)
            return true;
    }
    return false;
}

static void add_place(cJSON *finding, struct run *run, int64_t window, int64_t frame, int64_t pass)
{
    json_add_number(finding, "window", measured(window));
    json_add_number(finding, "frame", measured(frame));
    json_add_string(finding, "pass", pass > 0 ? pass_name(run, pass) : nullptr);
}

static void report_submission(struct run *run, cJSON *report, const struct record_gpu_segment *work)
{
    cJSON *finding = report_add_finding(
        report,
        (struct finding){
            "watchdog_risk", SEVERITY_PROBLEM, 0,
            "Split that work into smaller draws or dispatches, with a glFlush between."},
        "One submission%s kept the GPU busy for %s in frame %.0f of %s; a driver's watchdog may "
        "reset the GPU at 2 s.",
        work->pass > 0 ? trace_printf(&run->trace, ", in pass '%s',", pass_name(run, work->pass))
                       : "",
        format_ms((double)work->busy_us / 1e3).text, (double)work->frame,
        window_name(run, work->window));
    add_place(finding, run, work->window, work->frame, work->pass);
}

static void report_streak(struct run *run, cJSON *report, const struct search *search)
{
    const struct streak *streak = &search->longest;
    cJSON *finding = report_add_finding(
        report,
        (struct finding){"pass_over_budget", SEVERITY_WARNING, 0,
                         "Make it cheaper: it fills the GPU's queue, and on a slower GPU it nears "
                         "the driver's watchdog."},
        "Pass '%s' of %s alone took more than the budget of %s on the GPU, up to %s, for %s "
        "running "
        "from frame %.0f.",
        pass_name(run, streak->pass), window_name(run, streak->window),
        format_ms(search->budget_us / 1e3).text, format_ms(streak->worst_us / 1e3).text,
        format_count((double)streak->frames, "frame").text, (double)streak->first);
    add_place(finding, run, streak->window, streak->first, streak->pass);
}

static void find(struct run *run, cJSON *report)
{
    g_autoptr(GHashTable) watches = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    struct search search = {
        .run = run, .budget_us = 1e6 / run->options.target_fps, .watches = watches};
    bool at_risk = false;
    for (size_t i = 0; i < run->window_count && !at_risk; i++)
        at_risk = is_at_risk(run->windows[i], search.budget_us);
    if (at_risk)
        trace_visit(&run->trace, RECORD_BIT(gpu_segment), take_segment, &search);
    if ((double)search.slowest.busy_us >= RISKY_SUBMISSION_US)
        report_submission(run, report, &search.slowest);
    if (search.longest.frames >= FEWEST_FRAMES)
        report_streak(run, report, &search);
}

FINDER(find)
