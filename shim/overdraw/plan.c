#include "shim/overdraw/plan.h"

#include "shim/base/map.h"
#include "shim/frames/call.h"
#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/watch/scenes.h"

enum {
    SAMPLED_FRAMES = 5,
    SETTLING_FRAMES = 10,
    LONGEST_STARTUP = 300, /* for an app that never runs smoothly */
};

struct plan {
    int64_t frame; /* the one in progress */
    int64_t from, until;
    int64_t served_request_us;
    int64_t scene, frames_in_scene;
    struct map sampled_scenes;
    struct hitch_detector startup;
};

static PER_PROCESS struct {
    struct map by_window; /* under windows_lock */
    _Atomic int64_t request_us;
} plans;

void overdraw_request(void)
{
    plans.request_us = trace_time_us(clock_now()) + 1;
}

static bool anything_is_planned(void)
{
    return UNLIKELY(process.options.overdraw != OVERDRAW_OFF || PEEK(plans.request_us));
}

COLD static struct plan *plan_of(int64_t window)
{
    struct plan *plan = map_get(&plans.by_window, window);
    if (!plan && (plan = calloc(1, sizeof *plan)) && !map_put(&plans.by_window, window, plan)) {
        free(plan);
        return nullptr;
    }
    return plan;
}

/* A request is not for the windows that were opened after it. */
static bool takes_request(struct plan *plan, const struct record_frame *frame)
{
    int64_t request_us = plans.request_us, start_us = frame->end_us - frame->interval_us;
    bool is_new = request_us != plan->served_request_us;
    plan->served_request_us = request_us;
    return is_new && (frame->frame || request_us >= start_us);
}

static bool startup_is_over(struct plan *plan, const struct record_frame *frame)
{
    if (plan->startup.settled || frame->frame >= LONGEST_STARTUP)
        return true;
    struct hitch_run ended;
    struct hitch_limits limits = options_hitch_limits(&process.options, scene_name(frame->scene));
    hitch_feed(&plan->startup, hitch_frame_us(frame), &limits, &ended);
    return plan->startup.settled;
}

COLD static bool new_scene_has_settled(struct plan *plan, const struct record_frame *frame)
{
    plan->frames_in_scene = frame->scene == plan->scene ? plan->frames_in_scene + 1 : 1;
    plan->scene = frame->scene;
    uint64_t key = (uint64_t)frame->scene + 1;
    return startup_is_over(plan, frame) && plan->frames_in_scene >= SETTLING_FRAMES &&
           !map_get(&plan->sampled_scenes, key) && map_put(&plan->sampled_scenes, key, plan);
}

void overdraw_frame_ended(struct call *call, const struct record_frame *frame)
{
    call->thread->overdraw.last_window = frame->window;
    struct plan *plan = anything_is_planned() ? plan_of(frame->window) : nullptr;
    if (!plan)
        return;
    plan->frame = frame->frame + 1;
    bool is_due = process.options.overdraw == OVERDRAW_AUTO && new_scene_has_settled(plan, frame);
    if (takes_request(plan, frame) || is_due) {
        plan->from = plan->frame;
        plan->until = plan->from + SAMPLED_FRAMES;
    }
}

/* Toolkits keep a context current on a tiny window or a pbuffer for their off-screen work. */
static bool will_be_swapped(const struct window *surface)
{
    return surface && (surface->id || (surface->x_window && PEEK(surface->width) > 1));
}

bool plan_wants(const struct thread *thread, struct owner *owner)
{
    if (!anything_is_planned())
        return false;
    HOLD(&windows_lock);
    const struct window *surface = will_be_swapped(thread->surface) ? thread->surface : nullptr;
    int64_t window = surface ? surface->id : thread->overdraw.last_window;
    const struct plan *plan = window ? map_get(&plans.by_window, window) : nullptr;
    int64_t first = process.options.overdraw, frame = plan ? plan->frame : 0;
    *owner = (struct owner){window, frame, surface};
    return (first >= 0 && frame >= first && frame - first < SAMPLED_FRAMES) ||
           (plan && frame >= plan->from && frame < plan->until);
}
