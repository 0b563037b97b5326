/* Delays that begin on another thread: a threaded driver's, or a loader of the app's. */
#include "analyzer/causes/growth.h"

/* Typical costs. Only their proportions matter: they divide a wait that was measured. */
static constexpr double BUILD_US = 2000;
static constexpr double FIRST_USE_US = 30000;
static constexpr double NEW_STATE_US = 10000;
static constexpr double DRAW_US = 3;
static constexpr double BYTE_US = 0.001;
static constexpr double SEEN_IN_OWN_CALL = 10;
static constexpr double FROM_LAST_FRAME = 0.1;
static constexpr double LEAST_EXPLAINED = 0.01;
enum { SLOW_CALL_US = 1000, WAIT_SAMPLE_US = 5000 };

/* Work that the frame only counted, so that its place among the waits is not known. */
static struct breakdown untimed_work(const struct inquiry *inquiry)
{
    const double *extra = inquiry->extra.of;
    double new_states = extra[WORK_NEW_STATES], rasterizing_us = 0;
    EACH_OWN_CLUE (clue, inquiry) {
        new_states -= clue->meter == TIME_FIRST_USE;
        rasterizing_us += clue_waits_for_rasterizer(clue) ? clue->us : 0;
    }
    return (struct breakdown){{
        [CAUSE_SHADER_FIRST_USE] = fmax(new_states, 0) * NEW_STATE_US,
        [CAUSE_TEXTURE_UPLOAD] = extra[WORK_TEXTURE_BYTES] * BYTE_US,
        [CAUSE_BUFFER_UPLOAD] = extra[WORK_BUFFER_BYTES] * BYTE_US,
        [CAUSE_DRAW_SUBMIT] = extra[WORK_DRAWS] * DRAW_US,
        [CAUSE_GPU_BOUND] =
            isnan(inquiry->now.of[WORK_GPU_US]) ? rasterizing_us : inquiry->gpu_backlog_us,
    }};
}

/* Divides a wait among the work that was ahead of it, if that could have taken so long. */
static void charge_wait(struct inquiry *inquiry, enum meter meter, double us,
                        struct breakdown ahead, enum cause own)
{
    breakdown_add(&ahead, &inquiry->pending);
    ahead.us[own] *= SEEN_IN_OWN_CALL;
    double total = breakdown_total(&ahead);
    us = fmin(us, inquiry->extra.of[meter]);
    if (total <= LEAST_EXPLAINED * us)
        return;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        charge(inquiry, meter, cause, us * ahead.us[cause] / total);
}

static void follow_call(struct inquiry *inquiry, const struct clue *clue, struct breakdown untimed)
{
    bool asks_outcome = clue_is_step(clue, BUILD_WAIT);
    bool uploads = clue->meter == TIME_TEXTURE || clue->meter == TIME_BUFFER;
    if (clue->type == RECORD_build && !asks_outcome)
        inquiry->pending.us[clue_loading_cause(clue)] +=
            clue->meter == TIME_FIRST_USE ? FIRST_USE_US : BUILD_US;
    if (clue->us < SLOW_CALL_US && !asks_outcome)
        return;
    /* Counted work is as likely to have come after this call as before it. */
    if (clue->meter == TIME_COMPILE)
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            untimed.us[cause] = fmin(untimed.us[cause], clue->us / 2) * FROM_LAST_FRAME;
    charge_wait(inquiry, clue->meter, clue->us, untimed,
                uploads ? clue_loading_cause(clue) : CAUSE_UNKNOWN);
    if (clue->meter != TIME_DRAW)
        inquiry->pending = (struct breakdown){{0}};
}

bool blocked_only_in_driver(const struct inquiry *inquiry)
{
    double in_driver_us = 0, in_app_us = 0;
    EACH_OWN_CLUE (clue, inquiry) {
        if (clue->type != RECORD_wait || clue->wait.kind == WAIT_RUNNING)
            continue;
        if (!clue_is_wait_outside_gl(clue) || clue_waits_for_driver(clue) ||
            clue_waits_for_rasterizer(clue))
            in_driver_us += clue->us;
        else
            in_app_us += clue->us;
    }
    return in_driver_us > 3 * in_app_us;
}

void charge_threaded_driver(struct inquiry *inquiry)
{
    struct breakdown untimed = untimed_work(inquiry);
    EACH_OWN_CLUE (clue, inquiry) {
        if (clue_is_wait_outside_gl(clue) &&
            (clue_waits_for_driver(clue) || clue_waits_for_rasterizer(clue)))
            charge_wait(inquiry, TIME_BLOCKED, clue->us + WAIT_SAMPLE_US, untimed, CAUSE_UNKNOWN);
        else if (clue->type != RECORD_wait)
            follow_call(inquiry, clue, untimed);
    }
    double waited_us = inquiry->extra.of[TIME_DEFERRED] + inquiry->extra.of[TIME_SWAP];
    charge_wait(inquiry, TIME_DEFERRED, INFINITY, untimed, CAUSE_UNKNOWN);
    if (blocked_only_in_driver(inquiry))
        charge_wait(inquiry, TIME_BLOCKED, INFINITY, untimed, CAUSE_UNKNOWN);
    charge_wait(inquiry, TIME_SWAP, inquiry->extra.of[OTHER_THREADS_CPU_US], untimed,
                CAUSE_UNKNOWN);
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        double *pending = &inquiry->pending.us[cause];
        *pending = waited_us < SLOW_CALL_US ? (*pending + untimed.us[cause]) * FROM_LAST_FRAME : 0;
    }
}

double time_waiting_for(const struct clue *wait, const struct clue *work)
{
    if (wait->type != RECORD_wait || wait->wait.kind != WAIT_LOCK || work->thread == wait->thread ||
        clue_loading_cause(work) == CAUSE_UNKNOWN)
        return 0;
    /* With a threaded driver, the loader's work is done by a thread of the driver's. */
    if ((uint32_t)wait->wait.busy_thread != work->thread && !clue_waits_for_driver(wait))
        return 0;
    /* Work that outlasts the wait is not what ended it. */
    if (clue_end_us(work) > clue_end_us(wait) + 2 * WAIT_SAMPLE_US)
        return 0;
    return fmax(clue_end_us(work) - fmax(work->start_us, wait->start_us), 0);
}

static void charge_wait_for_loader(struct inquiry *inquiry, const struct clue *wait, double scale)
{
    struct clues others = clues_with_earlier(inquiry->all_clues, (struct clues){wait, wait});
    for (const struct clue *work = others.first;
         work < inquiry->clues.end && work->start_us <= clue_end_us(wait); work++)
        charge(inquiry, TIME_BLOCKED, clue_loading_cause(work),
               scale * time_waiting_for(wait, work));
}

void charge_loader_threads(struct inquiry *inquiry)
{
    /* Watching starts once a frame is overdue, so the waits stand for more time than they cover. */
    double seen_us = 0, seen_until = 0;
    EACH_OWN_CLUE (clue, inquiry)
        seen_us += clue_is_wait_outside_gl(clue) && clue->wait.kind != WAIT_RUNNING ? clue->us : 0;
    double scale = fmax(inquiry->extra.of[TIME_BLOCKED] / fmax(seen_us, 1), 1);
    EACH_OWN_CLUE (clue, inquiry) {
        if (clue_is_wait_outside_gl(clue) && clue->wait.kind == WAIT_LOCK &&
            clue->start_us >= seen_until) {
            charge_wait_for_loader(inquiry, clue, scale);
            seen_until = clue_end_us(clue) - 1;
        }
    }
}
