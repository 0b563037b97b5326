/* Which frames the governor leaves out. A round is one frame of a window of the top priority. */
#include "shim/gpu/governor.h"

#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

#include <stdio.h>

#define STARVATION_NS (3 * SECOND)

enum {
    OBSERVED_FRAMES = 10, /* to learn what a window costs, and whether it reads its back buffer */
    GUARD_FRAMES = 5,
    /* A window too slow to fit in a frame spoils one each time: under 1% keeps it out of the p99.
     */
    OVERSIZED_PERIOD = 200,
};

static PER_PROCESS int64_t rounds;

struct load {
    int64_t now_ns;
    int top;
    const struct window *leader;
    int64_t cost_ns[PRIORITY_HIGH + 1], fitting_ns[PRIORITY_HIGH + 1];
    int64_t slack_ns;
};

bool governor_may_skip(void)
{
    return process.options.guard || process.options.priority.count;
}

static int priority_of(const struct window *window)
{
    char number[16];
    snprintf(number, sizeof number, "%d", window->id);
    const struct named_value *given = named_values_find(&process.options.priority, window->title);
    given = given ? given : named_values_find(&process.options.priority, number);
    return (int)(given ? given->value : process.options.priority.otherwise);
}

static int64_t cost_of(const struct window *window)
{
    return window->governed.gpu_ns + window->governed.submit_ns;
}

static bool is_active(const struct window *window, const struct load *load)
{
    return window->frames && load->now_ns - window->start.time_ns < SECOND;
}

static void add_cost(struct window *window, void *user)
{
    struct load *load = user;
    if (!is_active(window, load))
        return;
    int priority = priority_of(window);
    load->cost_ns[priority] += cost_of(window);
    if (!load->leader || priority > load->top) {
        load->top = priority;
        load->leader = window;
    }
}

static void add_fitting_cost(struct window *window, void *user)
{
    struct load *load = user;
    if (is_active(window, load) && cost_of(window) <= load->slack_ns)
        load->fitting_ns[priority_of(window)] += cost_of(window);
}

/* The lower windows take turns in what the top ones leave; each step down doubles the wait. */
static int period_for(const struct window *window, int64_t now_ns)
{
    struct load load = {.now_ns = now_ns};
    windows_visit(add_cost, &load);
    rounds += window == load.leader;
    int priority = priority_of(window);
    if (priority >= load.top)
        return 1;
    load.slack_ns = process_budget_ns() * 9 / 10 - load.cost_ns[load.top];
    if (cost_of(window) > load.slack_ns)
        return OVERSIZED_PERIOD;
    windows_visit(add_fitting_cost, &load);
    int64_t medium_ns = load.top == PRIORITY_HIGH ? load.fitting_ns[PRIORITY_MEDIUM] : 0;
    int64_t low_ns = load.fitting_ns[PRIORITY_LOW];
    if (medium_ns + low_ns <= load.slack_ns)
        return 1;
    int64_t demand_ns = priority == PRIORITY_LOW ? 2 * medium_ns + low_ns : medium_ns + low_ns / 2;
    return (int)MIN(demand_ns / (load.slack_ns + 1) + 1, OVERSIZED_PERIOD);
}

static void record_action(const struct window *window, enum governor_action action, int64_t amount)
{
    record_event((struct record_event){
        .kind = EVENT_GOVERNOR, .window = window->id, .id = action, .value = amount});
}

static bool priority_skips(struct window *window, int64_t now_ns, bool may_skip)
{
    struct governed *governed = &window->governed;
    int period = period_for(window, now_ns);
    period = may_skip ? period : 1;
    if (period != MAX(governed->period, 1))
        record_action(window, GOVERNOR_PRIORITY, period);
    governed->period = period;
    int64_t waited = rounds - governed->presented_round;
    /* The id staggers the turns. */
    bool has_turn = period == 1 || (waited && (rounds + window->id) % period == 0) ||
                    waited >= 2 * (int64_t)period;
    return !has_turn && now_ns - governed->presented_ns < STARVATION_NS;
}

static void update_guard(struct window *window, int64_t gpu_ns)
{
    struct governed *governed = &window->governed;
    governed->frames_over = gpu_ns > process_budget_ns() ? governed->frames_over + 1 : 0;
    governed->frames_under = gpu_ns < process_budget_ns() * 9 / 10 ? governed->frames_under + 1 : 0;
    if (process.options.guard && !governed->exempt &&
        (governed->guarded ? governed->frames_under : governed->frames_over) >= GUARD_FRAMES) {
        governed->guarded = !governed->guarded;
        record_action(window, GOVERNOR_GUARD, governed->guarded);
    }
}

struct gpu_report {
    int64_t window, frame, busy_ns;
};

static void add_gpu_time(struct window *window, void *user)
{
    const struct gpu_report *report = user;
    struct governed *governed = &window->governed;
    int64_t age = window->frames - 1 - report->frame;
    if (window->id != report->window || age >= 64 || (age >= 0 && governed->skipped >> age & 1))
        return;
    if (report->frame != governed->gpu_frame) {
        governed->gpu_ns += (governed->gpu_frame_ns - governed->gpu_ns) / 2;
        update_guard(window, governed->gpu_frame_ns);
        governed->gpu_frame = report->frame;
        governed->gpu_frame_ns = 0;
    }
    governed->gpu_frame_ns += report->busy_ns;
}

void governor_gpu_time(int64_t window_id, int64_t frame, int64_t busy_ns)
{
    if (governor_may_skip())
        windows_for_each(add_gpu_time, &(struct gpu_report){window_id, frame, busy_ns});
}

void governor_frame_ended(struct window *window, int64_t present_ns, int64_t now_ns)
{
    struct governed *governed = &window->governed;
    if (!governor_may_skip())
        return;
    bool was_skipped = governed->skipping;
    governed->skipped = governed->skipped << 1 | was_skipped;
    if (!was_skipped) {
        /* With no GPU times, the wait in the swap is the best sign of them. */
        int64_t submit_ns = window->counts.draw_ns + (window->counts.gpu_missing ? present_ns : 0);
        governed->submit_ns += (submit_ns - governed->submit_ns) / 2;
        governed->presented_ns = now_ns;
        governed->presented_round = rounds;
    }
    bool may_skip = window->frames >= OBSERVED_FRAMES && !governed->exempt;
    bool outranked = process.options.priority.count && priority_skips(window, now_ns, may_skip);
    governed->skipping = may_skip && (outranked || (governed->guarded && !was_skipped));
}
