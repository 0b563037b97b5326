/* Statistics and counts for each scene of each window. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/report.h"
#include "analyzer/run/timing.h"

enum { MOST_PRINTED = 20 };

static void add_counts(cJSON *entry, const struct frame_sums *sums)
{
#define COUNT(name) json_add_number(entry, #name, FRAME_SUM(sums, name))
    COUNT(draws);
    COUNT(dispatches);
    COUNT(vertices);
    COUNT(program_switches);
    COUNT(compiles);
    COUNT(links);
    COUNT(texture_bytes);
    COUNT(buffer_bytes);
    COUNT(sync_calls);
#undef COUNT
}

static void add_hitches(cJSON *entry, const struct run *run, const struct window *window,
                        const struct scene *scene)
{
    double count = 0, lost_us = 0;
    for (size_t i = 0; i < scene->spans->len; i++) {
        const struct span *span = &g_array_index(scene->spans, struct span, i);
        for (size_t index = span->first; index < span->first + span->count; index++) {
            const struct hitch *hitch = run_hitch_at(run, window, index);
            if (hitch && hitch->first == index) {
                count++;
                lost_us += hitch->verdict.lost_us;
            }
        }
    }
    json_add_number(entry, "hitches", count);
    json_add_ms(entry, "lost_ms", lost_us);
}

static void build(struct run *run, cJSON *report)
{
    cJSON *scenes = json_add_array(report, "scenes");
    for (size_t w = 0; w < run->window_count; w++) {
        const struct window *window = run->windows[w];
        for (size_t i = 0; i < window->scene_count; i++) {
            const struct scene *scene = window->scenes[i];
            struct timing timing = timing_of(window, scene);
            cJSON *entry = json_add_object(scenes, nullptr);
            json_add_string(entry, "name", scene->name);
            json_add_number(entry, "window", (double)window->id);
            json_add_number(
                entry, "first_frame",
                (double)window->frames[((struct span *)scene->spans->data)->first].number);
            json_add_number(entry, "frames", scene->sums.frames);
            json_add_ms(entry, "duration_ms", FRAME_SUM(&scene->sums, interval_us));
            timing_add_json(entry, &timing);
            add_hitches(entry, run, window, scene);
            add_counts(entry, &scene->sums);
        }
    }
}

static void add_row(struct table *table, const cJSON *scene)
{
    double frames = json_number(scene, "frames");
    table_cell(table, "%s", json_text(scene, "name"));
    table_number(table, frames, 0);
    table_number(table, json_number(scene, "fps.avg"), 1);
    table_number(table, json_number(scene, "frame_ms.p50"), 2);
    table_number(table, json_number(scene, "frame_ms.p99"), 2);
    table_number(table, json_number(scene, "gpu_ms.p50"), 2);
    table_number(table, json_number(scene, "hitches"), 0);
    table_number(table, json_number(scene, "draws") / frames, 0);
    table_number(table, json_number(scene, "compiles"), 0);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *scenes = json_get(report, "scenes");
    double window = json_number(report_main_window(report), "id");
    int count = 0, tagged = 0;
    JSON_EACH (scene, scenes) {
        const char *name = json_text(scene, "name");
        tagged += !g_str_equal(name, SCENE_STARTUP) && !g_str_equal(name, SCENE_UNTAGGED);
    }
    if (!tagged)
        return;
    bool several = cJSON_GetArraySize(json_get(report, "windows")) > 1;
    print_heading(out, several ? "Scenes of window %.0f" : "Scenes", window);
    struct table *table =
        table_create("Scene|>Frames|>FPS|>p50 ms|>p99 ms|>GPU ms|>Hitches|>Draws/frame|>Compiles");
    JSON_EACH (scene, scenes)
        if (json_number(scene, "window") == window && ++count <= MOST_PRINTED)
            add_row(table, scene);
    table_print(table, out);
    if (count > MOST_PRINTED)
        fprintf(out, "  and %d more, in --json\n", count - MOST_PRINTED);
}

SECTION(.order = 50, .build = build, .print = print)
