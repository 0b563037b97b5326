/* A round is one frame of the leader: the first active window of the top priority. */
#include "shim/gpu/policy.h"

#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

#include <fnmatch.h>
#include <stdio.h>

static constexpr int64_t STARVATION_NS = 4 * SECOND;
static constexpr int64_t ACTIVE_NS = SECOND;
static constexpr int64_t PAUSE_NS = 100 * MILLISECOND;
/* How long a late frame of the leader counts as load. Then the others get another chance. */
static constexpr int64_t LOAD_NS = 10 * SECOND;

enum {
    OBSERVED_FRAMES = 2,
    GUARD_FRAMES = 5,
    /* A window that fits in no round spoils one at each turn; so few stay out of the p99. */
    OVERSIZED_PERIOD = 200,
};

static PER_PROCESS struct {
    int64_t number;
    int64_t granted_ns; /* to lower windows, in this one */
} this_round;
static PER_PROCESS int64_t spoilt_round; /* the last that was given up to an oversized window */

struct load {
    int64_t now_ns;
    const struct window *leader;
    int64_t slack_ns, fitting_ns[PRIORITY_HIGH + 1];
};

static void record_action(const struct window *window, enum governor_action action, int64_t amount,
                          const char *text)
{
    record_event((struct record_event){.kind = EVENT_GOVERNOR,
                                       .window = window->id,
                                       .id = action,
                                       .value = amount,
                                       .text = text_of(text)});
}

static int priority_of(const struct window *window)
{
    const struct named_values *rules = &process.options.priority;
    char number[16], pattern[sizeof window->title];
    snprintf(number, sizeof number, "%d", window->id);
    for (const struct named_value *rule = rules->items + rules->count; rule-- > rules->items;) {
        snprintf(pattern, sizeof pattern, "%.*s", (int)rule->name.size, rule->name.data);
        if (!strcmp(pattern, number) || !strcmp(pattern, window->title) ||
            !fnmatch(pattern, window->title, 0))
            return (int)rule->value;
    }
    return (int)rules->otherwise;
}

static void push(int64_t *last_two, int64_t value)
{
    last_two[1] = last_two[0];
    last_two[0] = value;
}

/* The cheaper of the last two frames, so that one stall holds nothing back. */
static int64_t cost_of(const struct governed *governed, enum fate fate)
{
    const struct frame_costs *costs = &governed->costs[fate];
    int64_t arriving_ns = governed->arriving.fate == fate ? governed->arriving.busy_ns : 0;
    int64_t gpu_ns = MIN(costs->gpu_ns[0], MAX(costs->gpu_ns[1], arriving_ns));
    int64_t cpu_ns = MIN(costs->cpu_ns[0], costs->cpu_ns[1]);
    return governed->overlaps ? MAX(gpu_ns, cpu_ns) : gpu_ns + cpu_ns;
}

/* Off-screen work goes on in a skipped frame. */
static int64_t saving_of(const struct governed *governed)
{
    return MAX(cost_of(governed, DRAWN) - cost_of(governed, SKIPPED), 0);
}

static const char *exemption_of(const struct window *window)
{
    const char *why = PEEK(window->governed.exemption);
    return why || window->swap_only_shows ? why : "it is not an X11 window";
}

static bool is_active(const struct window *window, const struct load *load)
{
    return window->frames && load->now_ns - window->start.time_ns < ACTIVE_NS;
}

static void find_leader(struct window *window, void *user)
{
    struct load *load = user;
    const struct window *best = load->leader;
    if (is_active(window, load) &&
        (!best || window->governed.priority > best->governed.priority ||
         (window->governed.priority == best->governed.priority && window->id < best->id)))
        load->leader = window;
}

static bool is_outranked(const struct window *window, const struct load *load)
{
    return load->leader && window->governed.priority < load->leader->governed.priority;
}

static void take_fixed_cost(struct window *window, void *user)
{
    struct load *load = user;
    bool may_skip = is_outranked(window, load) && !exemption_of(window);
    if (is_active(window, load))
        load->slack_ns -=
            cost_of(&window->governed, DRAWN) - (may_skip ? saving_of(&window->governed) : 0);
}

static void add_fitting_cost(struct window *window, void *user)
{
    struct load *load = user;
    int64_t saving_ns = saving_of(&window->governed);
    if (is_active(window, load) && is_outranked(window, load) && !exemption_of(window) &&
        saving_ns <= load->slack_ns)
        load->fitting_ns[window->governed.priority] += saving_ns;
}

/* The lower windows take turns in the time that is left; low ones wait twice as long as medium. */
static int period_for(const struct window *window, struct load *load)
{
    windows_visit(find_leader, load);
    if (!is_outranked(window, load) || !load->leader->governed.late_ns ||
        load->now_ns - load->leader->governed.late_ns > LOAD_NS)
        return 1;
    load->slack_ns = process_budget_ns();
    windows_visit(take_fixed_cost, load);
    /* Even with nothing left, holding back a cheap window would gain little. */
    load->slack_ns = MAX(load->slack_ns, process_budget_ns() / 10);
    if (saving_of(&window->governed) > load->slack_ns)
        return OVERSIZED_PERIOD;
    windows_visit(add_fitting_cost, load);
    int64_t medium_ns = load->fitting_ns[PRIORITY_MEDIUM], low_ns = load->fitting_ns[PRIORITY_LOW];
    if (medium_ns + low_ns <= load->slack_ns)
        return 1;
    int period = (int)((medium_ns + low_ns / 2) / load->slack_ns) + 1;
    if (window->governed.priority == PRIORITY_LOW)
        period = medium_ns ? 2 * period : (int)(low_ns / load->slack_ns) + 1;
    return MIN(period, OVERSIZED_PERIOD - 1);
}

/* They all go when one is due, and so spoil one round between them. */
static bool oversized_has_turn(const struct governed *governed, bool is_due)
{
    if (is_due && governed->presented_round >= spoilt_round)
        spoilt_round = this_round.number;
    return is_due || governed->presented_round < spoilt_round;
}

static bool has_turn(const struct governed *governed, const struct load *load)
{
    int64_t waited = this_round.number - governed->presented_round;
    bool starves = load->now_ns - governed->presented_ns >= STARVATION_NS;
    if (governed->period == OVERSIZED_PERIOD)
        return oversized_has_turn(governed, starves || waited >= OVERSIZED_PERIOD);
    if (governed->period == 1 || starves)
        return true;
    return waited >= 2 * (int64_t)governed->period ||
           (waited >= governed->period &&
            this_round.granted_ns + saving_of(governed) <= load->slack_ns);
}

static void add_drawn_cost(struct window *window, void *sum_ns)
{
    *(int64_t *)sum_ns += cost_of(&window->governed, DRAWN);
}

/* Longer than the other windows can account for: it draws on demand, and may not draw again. */
static bool has_paused(const struct window *window, int64_t now_ns)
{
    int64_t beyond_ns = now_ns - window->start.time_ns - PAUSE_NS, round_ns = 0;
    if (beyond_ns > 0)
        windows_visit(add_drawn_cost, &round_ns);
    return beyond_ns > 2 * round_ns;
}

bool policy_asks_for_redraw(struct window *window, int64_t now_ns)
{
    struct governed *governed = &window->governed;
    if (!(governed->skipped & 1) || governed->fate != UNDECIDED || governed->redraw_asked ||
        !has_paused(window, now_ns))
        return false;
    return governed->redraw_asked = true;
}

static void record_exemption(struct window *window, bool too_late)
{
    if (!window->governed.exemption_recorded || too_late)
        record_action(window, GOVERNOR_EXEMPT, too_late, exemption_of(window));
    window->governed.exemption_recorded = true;
}

static void set_period(struct window *window, int period)
{
    if (period != MAX(window->governed.period, 1))
        record_action(window, GOVERNOR_PRIORITY, period, "");
    window->governed.period = period;
}

static void set_guard(struct window *window, bool guarded)
{
    if (guarded != window->governed.guarded)
        record_action(window, GOVERNOR_GUARD, guarded, "");
    window->governed.guarded = guarded;
    window->governed.frames_against = 0;
}

bool policy_skips_frame(struct window *window, int64_t now_ns)
{
    struct governed *governed = &window->governed;
    if (window->frames < OBSERVED_FRAMES)
        return false;
    struct load load = {.now_ns = now_ns};
    int period = period_for(window, &load);
    bool flips_guard = governed->frames_against >= GUARD_FRAMES;
    if (exemption_of(window)) {
        if (period > 1 || flips_guard)
            record_exemption(window, false);
        set_period(window, 1);
        if (governed->guarded)
            set_guard(window, false);
        return false;
    }
    set_period(window, period);
    if (flips_guard)
        set_guard(window, !governed->guarded);
    bool was_skipped = governed->skipped & 1;
    bool is_needed = governed->redraw_asked || has_paused(window, now_ns);
    governed->redraw_asked = false;
    if (!is_needed && (!has_turn(governed, &load) || (governed->guarded && !was_skipped)))
        return true;
    if (is_outranked(window, &load))
        this_round.granted_ns += saving_of(governed);
    governed->turn_ns = was_skipped && saving_of(governed) > process_budget_ns() / 2 ? now_ns : 0;
    return false;
}

/* Beside the skipped frames a costly one would look like a hitch, which is our doing. */
static void record_turn(struct window *window, int64_t now_ns)
{
    struct governed *governed = &window->governed;
    int64_t cost_ns = cost_of(governed, DRAWN);
    int64_t length_ns = MIN(now_ns - governed->turn_ns, 3 * cost_ns);
    RECORD_NOW(event, trace_time_us(governed->turn_ns), EVENT_GOVERNOR, window->id, GOVERNOR_TURN,
               .value = to_us(governed->overlaps ? MAX(length_ns, cost_ns) : length_ns));
    governed->turn_ns = 0;
}

APART void policy_frame_ended(struct window *window, int64_t cpu_ns, int64_t active_ns,
                              int64_t now_ns)
{
    struct governed *governed = &window->governed;
    bool skipped = atomic_exchange(&governed->fate, UNDECIDED) == SKIPPED;
    if (governed->turn_ns)
        record_turn(window, now_ns);
    governed->skipped = governed->skipped << 1 | skipped;
    push(governed->costs[skipped ? SKIPPED : DRAWN].cpu_ns, cpu_ns);
    governed->priority = priority_of(window);
    if (window->frames && active_ns > process_budget_ns() * 11 / 10)
        governed->late_ns = now_ns;
    if (skipped && exemption_of(window))
        record_exemption(window, true);
    if (!skipped) {
        governed->presented_ns = now_ns;
        governed->presented_round = this_round.number;
    }
    struct load load = {.now_ns = now_ns};
    windows_visit(find_leader, &load);
    if (window == load.leader) {
        this_round.number++;
        this_round.granted_ns = 0;
    }
}

static void watch_gpu_time(struct governed *governed, int64_t gpu_ns)
{
    bool against =
        governed->guarded ? gpu_ns < process_budget_ns() * 9 / 10 : gpu_ns > process_budget_ns();
    governed->frames_against =
        process.options.guard && against ? MIN(governed->frames_against + 1, GUARD_FRAMES) : 0;
}

void policy_add_gpu_time(struct window *window, int64_t frame, int64_t busy_ns)
{
    struct governed *governed = &window->governed;
    int64_t age = window->frames - 1 - frame;
    if (age >= 64)
        return;
    if (frame != governed->arriving.frame || !governed->arriving.fate) {
        push(governed->costs[governed->arriving.fate].gpu_ns, governed->arriving.busy_ns);
        if (governed->arriving.fate == DRAWN)
            watch_gpu_time(governed, governed->arriving.busy_ns);
        bool skipped = age < 0 ? governed->fate == SKIPPED : governed->skipped >> age & 1;
        governed->arriving.fate = skipped ? SKIPPED : DRAWN;
        governed->arriving.frame = frame;
        governed->arriving.busy_ns = 0;
    }
    governed->arriving.busy_ns += busy_ns;
}
