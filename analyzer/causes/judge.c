#include "analyzer/causes/judge.h"
#include "analyzer/causes/growth.h"
#include "analyzer/common/terminal.h"
#include "analyzer/run/pacing.h"

enum { MOST_STRETCH = 6 };

struct breakdown causes_of_frame(struct run *run, const struct window *window, size_t index)
{
    const struct hitch *hitch = run_hitch_at(run, window, index);
    if (hitch)
        return g_array_index(run->causes->frame_splits, struct breakdown,
                             run->causes->first_split[hitch - run->hitches] + index - hitch->first);
    struct setting setting;
    setting_init(&setting, run, window, (struct span){index, 1});
    struct usage usage = usage_of(&setting, index);
    struct breakdown split = usage_split(&setting, &usage);
    setting_finish(&setting);
    return split;
}

/* The usual part of the frame at face value, and the rest as it was charged. */
static void keep_frame(const struct inquiry *inquiry, struct verdict *verdict, GArray *splits)
{
    struct usage ordinary = inquiry->usual;
    for (int meter = 0; meter < TIME_METERS; meter++)
        ordinary.of[meter] = fmin(ordinary.of[meter], inquiry->now.of[meter]);
    struct breakdown split = usage_split(inquiry->setting, &ordinary);
    breakdown_add(&split, &inquiry->grew);
    breakdown_add(&verdict->grew, &inquiry->grew);
    g_array_append_val(splits, split);
}

/* Culprits are named worst first, when reading these frames again would be slow. */
static void keep_signs(const struct inquiry *inquiry, struct verdict *verdict)
{
    const double *now = inquiry->now.of, *usual = inquiry->usual.of;
    verdict->extra.minor_faults += (float)(now[MINOR_FAULTS] - usual[MINOR_FAULTS]);
    verdict->extra.major_faults += (float)(now[MAJOR_FAULTS] - usual[MAJOR_FAULTS]);
    verdict->extra.other_threads_cpu_us +=
        (float)(now[OTHER_THREADS_CPU_US] - usual[OTHER_THREADS_CPU_US]);
    verdict->gpu_work_us += (float)now[WORK_GPU_US];
}

static enum cause choose_cause(const struct breakdown *grew, double budget_us)
{
    enum cause largest = breakdown_largest(grew, CAUSE_COUNT);
    enum cause own = breakdown_largest(grew, CAUSE_DESCHEDULED);
    /* A busy machine stretches any stall; that is no reason to miss one that is a hitch by itself.
     */
    double own_us = breakdown_total(grew) - grew->us[CAUSE_DESCHEDULED] - grew->us[CAUSE_UNKNOWN];
    bool stretched = largest == CAUSE_DESCHEDULED && own != CAUSE_UNKNOWN && own_us > budget_us &&
                     own_us > grew->us[CAUSE_DESCHEDULED] / MOST_STRETCH;
    return stretched ? own : largest;
}

static void judge(struct run *run, struct hitch *hitch)
{
    struct span frames = {hitch->first, hitch->count};
    struct setting setting;
    setting_init(&setting, run, hitch->window, frames);
    struct inquiry inquiry = {.setting = &setting,
                              .all_clues = run->causes->clues,
                              .usual = usage_usual(&setting, frames),
                              .vsync_us = pacing_vsync_period(run, hitch->window, hitch->first)};
    struct verdict *verdict = &hitch->verdict;
    for (size_t i = frames.first - MIN(frames.first, LEAD_FRAMES); i < frames.first + frames.count;
         i++) {
        growth_charge(&inquiry, i);
        if (i < frames.first)
            continue;
        keep_frame(&inquiry, verdict, run->causes->frame_splits);
        keep_signs(&inquiry, verdict);
    }
    double usual_us = 0;
    for (int meter = 0; meter < TIME_METERS; meter++)
        usual_us += inquiry.usual.of[meter];
    verdict->lost_us = hitch->us - (double)hitch->count * fmin(usual_us, hitch->budget_us);
    verdict->cause = choose_cause(&verdict->grew, hitch->budget_us * (double)hitch->count);
    verdict->cause_us = verdict->grew.us[verdict->cause];
    setting_finish(&setting);
}

static const struct frame *last_frame(const struct hitch *hitch)
{
    return &hitch->window->frames[hitch->first + hitch->count - 1];
}

static int by_thread_and_end(const void *a, const void *b)
{
    const struct frame *left = last_frame(*(struct hitch *const *)a);
    const struct frame *right = last_frame(*(struct hitch *const *)b);
    if (left->thread != right->thread)
        return left->thread < right->thread ? -1 : 1;
    return (left->end_us > right->end_us) - (left->end_us < right->end_us);
}

/* A stall delays every window of its thread. It belongs to the first one to swap after it. */
static void mark_echoes(struct run *run)
{
    g_autoptr(GPtrArray) hitches = g_ptr_array_new();
    for (size_t i = 0; i < run->hitch_count; i++)
        g_ptr_array_add(hitches, &run->hitches[i]);
    g_ptr_array_sort(hitches, by_thread_and_end);
    const struct hitch *original = nullptr;
    for (size_t i = 0; i < hitches->len; i++) {
        struct hitch *hitch = hitches->pdata[i];
        double start_us = frame_start_us(&hitch->window->frames[hitch->first]);
        hitch->verdict.echo = original && original->window != hitch->window &&
                              original->startup == hitch->startup &&
                              last_frame(original)->thread == last_frame(hitch)->thread &&
                              fmin((double)last_frame(original)->end_us - start_us, original->us) >
                                  hitch->verdict.lost_us / 2;
        if (!hitch->verdict.echo)
            original = hitch;
    }
}

void causes_judge(struct run *run)
{
    run->causes = g_new(struct causes, 1);
    *run->causes =
        (struct causes){clues_gather(run), g_array_new(false, false, sizeof(struct breakdown)),
                        g_new(size_t, run->hitch_count)};
    for (size_t i = 0; i < run->hitch_count; i++) {
        run->causes->first_split[i] = run->causes->frame_splits->len;
        judge(run, &run->hitches[i]);
        progress_show("Finding causes", (double)i, (double)run->hitch_count);
    }
    mark_echoes(run);
}

void causes_finish(struct run *run)
{
    if (!run->causes)
        return;
    g_array_unref(run->causes->clues);
    g_array_unref(run->causes->frame_splits);
    g_free(run->causes->first_split);
    g_free(run->causes);
}
