/* A scene that is steadily below the target has no hitch, but still has a reason. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/run/pacing.h"

enum { FEWEST_FRAMES = 30, SAMPLES = 100 };
static constexpr double SLOW = 1.2; /* times the target's frame time */

static const char *advice_for(enum cause cause)
{
    if (cause == CAUSE_GPU_BOUND || cause == CAUSE_GPU_SYNC)
        return "Make the costliest pass cheaper, or lower the resolution.";
    if (cause == CAUSE_DRAW_SUBMIT)
        return "Batch, instance or cull draws.";
    if (cause == CAUSE_APP_BLOCKED || cause == CAUSE_PRESENT)
        return "If that rate is meant, record with it as target_fps.";
    return cause == CAUSE_DESCHEDULED
               ? "Stop other busy programs."
               : "Profile the render thread, for example with `perf record -g`.";
}

/* The mean of a sample of the scene's first visit; all NAN if it has no ordinary frame. */
static struct breakdown ordinary_frame(struct run *run, const struct window *window,
                                       const struct span *visit)
{
    struct breakdown mean = {{0}};
    double frames = 0;
    for (size_t i = 0; i < visit->count; i += visit->count / SAMPLES + 1) {
        if (window->frames[visit->first + i].flags)
            continue;
        struct breakdown frame = causes_of_frame(run, window, visit->first + i);
        breakdown_add(&mean, &frame);
        frames++;
    }
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        mean.us[cause] /= frames;
    return mean;
}

static void add(cJSON *report, struct run *run, const char *scene, const struct breakdown *frame)
{
    enum cause cause = breakdown_largest(frame, CAUSE_COUNT);
    double frame_us = breakdown_total(frame), fps = run->options.target_fps;
    const char *where =
        g_str_equal(scene, SCENE_UNTAGGED) ? "" : trace_printf(&run->trace, " in '%s'", scene);
    report_add_finding(
        report, (struct finding){"slow_scene", SEVERITY_WARNING, 0, advice_for(cause)},
        "An ordinary frame%s takes %s, where %g FPS allows %s; %.0f%% of it goes to %s.", where,
        format_ms(frame_us / 1e3).text, fps, format_ms(1e3 / fps).text,
        100 * frame->us[cause] / frame_us, cause_phrase(cause));
}

static void find_slowest(struct run *run, cJSON *report, const struct window *window)
{
    double worst_us = SLOW * 1e6 / run->options.target_fps;
    struct breakdown worst;
    const char *name = nullptr;
    for (size_t i = 0; i < window->scene_count; i++) {
        const struct scene *scene = window->scenes[i];
        const struct span *visit = (struct span *)scene->spans->data;
        if (visit->count < FEWEST_FRAMES || !(FRAME_MEAN(&scene->sums, interval_us) > worst_us) ||
            pacing_of(run, window, visit->first + visit->count / 2).kind == PACING_CAP)
            continue;
        struct breakdown frame = ordinary_frame(run, window, visit);
        if (breakdown_total(&frame) > worst_us) {
            worst = frame;
            worst_us = breakdown_total(&frame);
            name = scene->name;
        }
    }
    if (name)
        add(report, run, name, &worst);
}

static void find(struct run *run, cJSON *report)
{
    double id = json_number(report_main_window(report), "id");
    for (size_t i = 0; i < run->window_count; i++)
        if ((double)run->windows[i]->id == id)
            find_slowest(run, report, run->windows[i]);
}

FINDER(find)
