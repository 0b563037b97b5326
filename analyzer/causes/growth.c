#include "analyzer/causes/growth.h"

enum {
    SHORTEST_REBUILD_US = 4000,
    SLOWEST_VERTEX_US = 2, /* on a software renderer, whose vertex shaders run in the draw call */
    STATE_CALLS_US = 4,    /* the unhooked calls that go with one draw, at most */
    WALL_PER_CPU = 3,      /* how much a busy machine may stretch a software GPU's work */
    FASTEST_COPY = 30000,  /* bytes a µs */
    SLOWEST_COPY = 2000,
};
static constexpr double NOTABLY_MORE = 0.25; /* of the usual amount */

double charge(struct inquiry *inquiry, enum meter meter, enum cause cause, double most_us)
{
    double amount = fmax(fmin(inquiry->extra.of[meter], most_us), 0);
    inquiry->extra.of[meter] -= amount;
    inquiry->grew.us[cause] += amount;
    return amount;
}

static bool grew_notably(const struct inquiry *inquiry, enum meter meter)
{
    return inquiry->now.of[meter] > (1 + NOTABLY_MORE) * inquiry->usual.of[meter];
}

static void charge_gpu(struct inquiry *inquiry, enum meter meter, double most_us)
{
    inquiry->gpu_backlog_us -=
        charge(inquiry, meter, CAUSE_GPU_BOUND, fmin(most_us, inquiry->gpu_backlog_us));
}

/* A call that needs a busy resource or a free command buffer sleeps until the GPU gets there. */
static void charge_waits_for_gpu(struct inquiry *inquiry)
{
    /* A sync that the usual frame does not make is the app's choice; one it always makes is not. */
    if (!grew_notably(inquiry, WORK_SYNC_CALLS))
        charge_gpu(inquiry, TIME_SYNC, INFINITY);
    inquiry->gpu_backlog_us -=
        fmin(charge(inquiry, TIME_SYNC, CAUSE_GPU_SYNC, INFINITY), inquiry->gpu_backlog_us);
    charge_gpu(inquiry, TIME_SWAP, INFINITY);
    if (inquiry->setting->threaded)
        return;
    EACH_OWN_CLUE (clue, inquiry) {
        if (clue->type != RECORD_wait && clue->meter != TIME_COMPILE)
            charge_gpu(inquiry, clue->meter, clue->off_cpu_us);
        else if (clue_is_wait_outside_gl(clue) && clue_waits_for_rasterizer(clue))
            charge_gpu(inquiry, TIME_BLOCKED, clue->us);
    }
    if (blocked_only_in_driver(inquiry))
        charge_gpu(inquiry, TIME_BLOCKED, INFINITY);
}

static bool may_rebuild_program(const struct clue *clue)
{
    static const char *const others[] = {"Flush", "Current", "Clear", "Blit", "Copy"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (strstr(clue->call.call.data, others[i]))
            return false;
    return true;
}

/* Drivers compile a program again, inside a draw, for state that the recorder does not follow. */
static void charge_slow_draw(struct inquiry *inquiry, const struct clue *clue)
{
    bool software = inquiry->setting->software;
    double busy_us = clue->us - clue->off_cpu_us;
    if (grew_notably(inquiry, WORK_VERTICES) && !grew_notably(inquiry, WORK_DRAWS) &&
        inquiry->extra.of[WORK_VERTICES] * SLOWEST_VERTEX_US > busy_us)
        charge(inquiry, TIME_DRAW, software ? CAUSE_GPU_BOUND : CAUSE_DRAW_SUBMIT, busy_us);
    else if (software && inquiry->gpu_backlog_us > busy_us / 2 &&
             inquiry->extra.of[OTHER_THREADS_CPU_US] < inquiry->gpu_backlog_us / 4)
        charge_gpu(inquiry, TIME_DRAW, busy_us);
    else if (busy_us > SHORTEST_REBUILD_US + inquiry->usual.of[TIME_DRAW] &&
             inquiry->extra.of[WORK_DRAWS] * STATE_CALLS_US < busy_us)
        charge(inquiry, TIME_DRAW,
               may_rebuild_program(clue) ? CAUSE_SHADER_FIRST_USE : CAUSE_UNKNOWN, busy_us);
}

static void charge_draws(struct inquiry *inquiry)
{
    double in_slow_calls_us = 0;
    EACH_OWN_CLUE (clue, inquiry) {
        if (clue->meter == TIME_DRAW) {
            charge_slow_draw(inquiry, clue);
            in_slow_calls_us += clue->us;
        }
    }
    if (grew_notably(inquiry, WORK_DRAWS)) {
        double draws = inquiry->extra.of[WORK_DRAWS];
        double each_us = inquiry->usual.of[TIME_DRAW] / fmax(inquiry->usual.of[WORK_DRAWS], 1);
        charge(inquiry, TIME_DRAW, CAUSE_DRAW_SUBMIT, draws * fmax(4 * each_us, 100));
        charge(inquiry, TIME_RUNNING, CAUSE_DRAW_SUBMIT, draws * STATE_CALLS_US);
    }
    charge_gpu(inquiry, TIME_DRAW, INFINITY);
    /* Many draws that each got slower had more state to apply, unless the app's code slowed too. */
    if (inquiry->extra.of[TIME_RUNNING] < inquiry->now.of[TIME_DRAW] || !in_slow_calls_us)
        charge(inquiry, TIME_DRAW, CAUSE_DRAW_SUBMIT,
               inquiry->extra.of[TIME_DRAW] - in_slow_calls_us);
}

/* Bytes that no call had time to copy were mapped, and the app's own code filled them. */
static void charge_mapped_writes(struct inquiry *inquiry)
{
    double bytes =
        inquiry->extra.of[WORK_BUFFER_BYTES] - inquiry->now.of[TIME_BUFFER] * FASTEST_COPY;
    charge(inquiry, TIME_RUNNING, CAUSE_BUFFER_UPLOAD, bytes / SLOWEST_COPY);
}

static enum cause swap_cause(const struct inquiry *inquiry)
{
    return isnan(usage_gpu_work(inquiry->setting, &inquiry->now)) ? CAUSE_UNKNOWN : CAUSE_PRESENT;
}

static void charge_the_rest(struct inquiry *inquiry)
{
    const enum cause causes[TIME_METERS] = {
        [TIME_COMPILE] = CAUSE_SHADER_COMPILE, [TIME_FIRST_USE] = CAUSE_SHADER_FIRST_USE,
        [TIME_TEXTURE] = CAUSE_TEXTURE_UPLOAD, [TIME_BUFFER] = CAUSE_BUFFER_UPLOAD,
        [TIME_SYNC] = CAUSE_GPU_SYNC,          [TIME_DRAW] = CAUSE_UNKNOWN,
        [TIME_DEFERRED] = CAUSE_UNKNOWN,       [TIME_SWAP] = swap_cause(inquiry),
        [TIME_RUNNING] = CAUSE_APP_CPU,        [TIME_BLOCKED] = CAUSE_APP_BLOCKED,
        [TIME_RUNNABLE] = CAUSE_DESCHEDULED,   [TIME_UNSPLIT] = CAUSE_UNKNOWN,
    };
    for (enum meter meter = 0; meter < TIME_METERS; meter++)
        charge(inquiry, meter, causes[meter], INFINITY);
}

static void recharge(struct breakdown *grew, enum cause from, enum cause to, double most_us)
{
    double amount = fmin(grew->us[from], most_us);
    grew->us[from] -= amount;
    grew->us[to] += amount;
}

/* A software GPU that took longer on no more CPU time had no more work: it had no core. */
static void correct_for_starved_rasterizer(struct inquiry *inquiry, double own_cpu_growth_us)
{
    double worked_us = inquiry->extra.of[OTHER_THREADS_CPU_US] + own_cpu_growth_us;
    if (inquiry->setting->software && !isnan(inquiry->now.of[OTHER_THREADS_CPU_US]) &&
        worked_us < inquiry->grew.us[CAUSE_GPU_BOUND] / 4)
        recharge(&inquiry->grew, CAUSE_GPU_BOUND, CAUSE_DESCHEDULED, INFINITY);
}

/* A frame that misses a refresh by a little waits in the swap for the whole of the next. */
static void correct_for_vsync(struct inquiry *inquiry)
{
    double before_swap_us = (double)inquiry->frame->active_us - inquiry->now.of[TIME_SWAP];
    double ready_us = fmax(before_swap_us, inquiry->now.of[WORK_GPU_US]);
    enum cause in_swap = swap_cause(inquiry);
    if (ready_us > 0.95 * inquiry->vsync_us)
        recharge(&inquiry->grew, in_swap, breakdown_largest(&inquiry->grew, in_swap),
                 inquiry->vsync_us);
}

static void start_frame(struct inquiry *inquiry, size_t index)
{
    const struct setting *setting = inquiry->setting;
    inquiry->frame = &setting->window->frames[index];
    inquiry->clues = clues_in(inquiry->all_clues, setting->window, (struct span){index, 1});
    inquiry->now = usage_of(setting, index);
    inquiry->grew = (struct breakdown){{0}};
    for (int meter = 0; meter < METERS; meter++)
        inquiry->extra.of[meter] = fmax(inquiry->now.of[meter] - inquiry->usual.of[meter], 0);
    struct usage usual = inquiry->usual;
    bool inferred = isnan(inquiry->now.of[WORK_GPU_US]);
    if (inferred)
        usual.of[WORK_GPU_US] = NAN;
    inquiry->gpu_backlog_us +=
        (inferred ? WALL_PER_CPU : 1) *
        fmax(usage_gpu_work(setting, &inquiry->now) - usage_gpu_work(setting, &usual), 0);
}

void growth_charge(struct inquiry *inquiry, size_t index)
{
    start_frame(inquiry, index);
    double backlog_us = inquiry->gpu_backlog_us;
    /* With no threads of its own, a software GPU works inside the app's calls. */
    double own_cpu_growth_us = fmin(inquiry->extra.of[THREAD_CPU_US],
                                    inquiry->extra.of[SWAP_CPU_US] + inquiry->extra.of[TIME_DRAW] +
                                        inquiry->extra.of[TIME_SYNC]);
    charge_waits_for_gpu(inquiry);
    charge_loader_threads(inquiry);
    if (inquiry->setting->threaded)
        charge_threaded_driver(inquiry);
    charge_draws(inquiry);
    charge_mapped_writes(inquiry);
    charge_the_rest(inquiry);
    correct_for_starved_rasterizer(inquiry, own_cpu_growth_us);
    correct_for_vsync(inquiry);
    /* The GPU catches up during any delay, whatever its cause. */
    inquiry->gpu_backlog_us = fmax(backlog_us - breakdown_total(&inquiry->grew), 0);
}
