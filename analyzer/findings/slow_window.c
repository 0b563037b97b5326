/* One window that takes so much of the GPU, or of a shared thread, that the others are late. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"
#include "analyzer/windows/steady.h"

enum { FEWEST_FRAMES = 10 };
static constexpr double LATE = 1.2;
static constexpr double LEAST_SHARE = 0.5;

enum resource { GPU, THREAD };

/* Means over the frames after startup. */
struct pace {
    const struct window *window;
    double from_us, until_us, frames;
    double interval_us, busy_us; /* the second leaves out the app's own sleep, and our doing */
    double waiting_us;           /* off the CPU, inside GL */
    double used_us[THREAD + 1];
};

static struct pace pace_of(const struct window *window)
{
    struct frame_sums sums = steady_sums(window);
    double interval_us = FRAME_MEAN(&sums, interval_us), own_us = FRAME_MEAN(&sums, own_us);
    double waiting_us =
        FRAME_MEAN(&sums, swap_off_cpu_us) + FRAME_MEAN(&sums, calls_off_cpu_us) - own_us;
    double asleep_us = fmax(interval_us - FRAME_MEAN(&sums, thread_cpu_us) - waiting_us, 0);
    return (struct pace){window,
                         frame_start_us(window->frames),
                         (double)window->frames[window->frame_count - 1].end_us,
                         sums.frames,
                         interval_us,
                         interval_us - asleep_us,
                         waiting_us,
                         {steady_gpu_mean_us(window), fmax(FRAME_MEAN(&sums, work_us) - asleep_us,
                                                           FRAME_MEAN(&sums, work_cpu_us))}};
}

static double share_of(const struct pace *pace, enum resource resource)
{
    return pace->frames >= FEWEST_FRAMES ? pace->used_us[resource] / pace->interval_us : NAN;
}

static uint32_t thread_of(const struct pace *pace)
{
    return pace->window->frames[pace->window->frame_count - 1].thread;
}

static bool is_victim(const struct pace *pace, const struct pace *culprit, enum resource resource,
                      double budget_us)
{
    double together_us =
        fmin(pace->until_us, culprit->until_us) - fmax(pace->from_us, culprit->from_us);
    bool shares = resource == GPU ? pace->waiting_us >= pace->busy_us / 3
                                  : thread_of(pace) == thread_of(culprit);
    return shares && pace->busy_us > LATE * budget_us &&
           together_us > (pace->until_us - pace->from_us) / 2 &&
           share_of(pace, resource) <= share_of(culprit, resource) / 2;
}

static bool blame(struct run *run, cJSON *report, const struct pace *paces, enum resource resource)
{
    const struct pace *end = paces + run->window_count, *culprit = nullptr, *victim = nullptr;
    double budget_us = 1e6 / run->options.target_fps, most = LEAST_SHARE, victims = 0;
    for (const struct pace *pace = paces; pace < end; pace++)
        if (share_of(pace, resource) >= most)
            most = share_of(culprit = pace, resource);
    for (const struct pace *pace = paces; culprit && pace < end; pace++)
        if (is_victim(pace, culprit, resource, budget_us) && !victims++)
            victim = pace;
    if (!victim)
        return false;
    const char *advice = trace_printf(
        &run->trace, "Make it cheaper, or draw it less often; priority=%.0f:low shows the gain.",
        (double)culprit->window->id);
    const char *others =
        victims > 1 ? trace_printf(&run->trace, " and %s", format_count(victims - 1, "other").text)
                    : "";
    cJSON *finding = report_add_finding(
        report, (struct finding){"slow_window", SEVERITY_PROBLEM, 0, advice},
        "The slow %s makes %s%s late: it takes %s a frame, %.0f%% of %s time, so a frame that "
        "needs %s comes every %s.",
        window_name(run, culprit->window->id), window_name(run, victim->window->id), others,
        format_ms(culprit->used_us[resource] / 1e3).text, 100 * fmin(most, 1),
        resource == GPU ? "the GPU's" : "their thread's",
        format_ms(victim->used_us[resource] / 1e3).text, format_ms(victim->interval_us / 1e3).text);
    json_add_number(finding, "window", (double)culprit->window->id);
    return true;
}

static void find(struct run *run, cJSON *report)
{
    if (run->window_count < 2)
        return;
    struct pace *paces = g_new(struct pace, run->window_count);
    for (size_t i = 0; i < run->window_count; i++)
        paces[i] = pace_of(run->windows[i]);
    /* The GPU first: a thread may wait for it in any window's swap. */
    if (!blame(run, report, paces, GPU))
        blame(run, report, paces, THREAD);
    g_free(paces);
}

FINDER(find)
