/* A scene that is steadily below the target has no hitch, but still has a reason. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/run/pacing.h"

enum { FEWEST_FRAMES = 30, SAMPLES = 100, MOST_SCENES_NAMED = 3 };
static const double SLOW = 1.2; /* times the target's frame time */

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

static void add(cJSON *report, struct run *run, const struct window *window,
                const struct scene *scene, double target_us)
{
    const struct span *visit = (struct span *)scene->spans->data;
    struct breakdown sum = {{0}};
    double frames = 0;
    for (size_t i = 0; i < visit->count; i += visit->count / SAMPLES + 1) {
        if (window->frames[visit->first + i].flags)
            continue;
        struct breakdown frame = causes_of_frame(run, window, visit->first + i);
        breakdown_add(&sum, &frame);
        frames++;
    }
    double frame_us = breakdown_total(&sum) / frames;
    if (!(frame_us > SLOW * target_us) ||
        pacing_of(run, window, visit->first + visit->count / 2).kind == PACING_CAP)
        return;
    enum cause cause = breakdown_largest(&sum, CAUSE_COUNT);
    const char *subject = g_str_equal(scene->name, SCENE_UNTAGGED)
                              ? ""
                              : trace_printf(&run->trace, " in '%s'", scene->name);
    report_add_finding(
        report, (struct finding){"slow_scene", SEVERITY_WARNING, 0, advice_for(cause)},
        "An ordinary frame%s takes %s, where %g FPS allows %s; %.0f%% of it goes to %s.", subject,
        format_ms(frame_us / 1e3).text, run->options.target_fps, format_ms(target_us / 1e3).text,
        100 * sum.us[cause] / frames / frame_us, cause_phrase(cause));
}

static void find(struct run *run, cJSON *report)
{
    const cJSON *main_window = report_main_window(report), *findings = json_get(report, "findings");
    const struct window *window = NULL;
    for (size_t i = 0; i < run->window_count && !window; i++)
        if ((double)run->windows[i]->id == json_number(main_window, "id"))
            window = run->windows[i];
    int enough = cJSON_GetArraySize(findings) + MOST_SCENES_NAMED;
    double target_us = 1e6 / run->options.target_fps;
    for (size_t i = 0; window && i < window->scene_count && cJSON_GetArraySize(findings) < enough;
         i++) {
        const struct scene *scene = window->scenes[i];
        if (scene->sums.frames >= FEWEST_FRAMES &&
            FRAME_MEAN(&scene->sums, interval_us) > SLOW * target_us)
            add(report, run, window, scene, target_us);
    }
}

FINDER(find)
