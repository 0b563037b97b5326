#include "analyzer/overdraw/describe.h"

#include "analyzer/overdraw/regions.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

const struct left_out_reason left_out_reasons[LEFT_OUT_COUNT] = {
    [LEFT_IN_QUERY] = {"in_query", "inside the app's own queries"},
    [LEFT_IN_FEEDBACK] = {"in_feedback", "with transform feedback"},
    [LEFT_WRITING_MEMORY] = {"writing_memory", "whose shaders may write to images or buffers"},
    [LEFT_IN_LIST] = {"in_list", "in display lists that cannot be run twice"},
    [LEFT_ON_TARGET] = {"on_target", "on targets that cannot be copied"},
    [LEFT_UNSUPPORTED] = {"unsupported", "that the context cannot count (that takes OpenGL 3, or "
                                         "OpenGL ES 3 with float targets)"},
};

static void add_figures(cJSON *entry, const struct overdraw_target *target,
                        enum overdraw_layer series)
{
    static const struct layer_figures unknown = {NAN, NAN, NAN, NAN, NAN};
    const struct layer_figures *figures = target ? &target->figures[series] : &unknown;
    double pixels = target ? target->pixels : NAN;
    json_add_number(entry, "fragments", figures->fragments);
    json_add_number(entry, "mean", figures->fragments / pixels);
    json_add_number(entry, "max", figures->most);
    json_add_number(entry, "covered", figures->covered / pixels);
    json_add_number(entry, "mean_where_covered",
                    figures->covered ? figures->fragments / figures->covered : NAN);
    json_add_number(entry, "over_3", figures->warm / pixels);
    json_add_number(entry, "over_5", figures->hot / pixels);
}

static void add_target(cJSON *entry, struct run *run, const struct overdraw_target *target)
{
    add_figures(entry, target, LAYER_SCENE);
    json_add_string(entry, "target", target ? target_name(run, target) : nullptr);
#define FIELD(name) json_add_number(entry, #name, target ? measured(target->record.name) : NAN)
    FIELD(width);
    FIELD(height);
    FIELD(samples);
    FIELD(draws);
    FIELD(inexact_pixels);
#undef FIELD
    cJSON_AddBoolToObject(entry, "depth_tested", target && target->record.traits & PASS_DEPTH_TEST);
}

static void add_regions(cJSON *list, const struct overdraw_target *scene)
{
    struct region regions[OVERDRAW_TOP];
    for (int i = 0, count = regions_find(scene, regions); i < count; i++) {
        cJSON *entry = json_add_object(list, nullptr);
        json_add_number(entry, "x", regions[i].x);
        json_add_number(entry, "y", regions[i].y);
        json_add_number(entry, "width", regions[i].width);
        json_add_number(entry, "height", regions[i].height);
        json_add_number(entry, "over", regions[i].over);
        json_add_number(entry, "max", regions[i].most);
    }
}

static cJSON *add_culprit(cJSON *list, struct run *run, const struct overdraw_target *scene,
                          int64_t program, int64_t layer, int64_t fragments)
{
    cJSON *entry = json_add_object(list, nullptr);
    json_add_hash(entry, "hash", program);
    json_add_string(entry, "name", program_title(run, program));
    json_add_string(entry, "layer", series_name(layer));
    json_add_number(entry, "fragments", measured(fragments));
    json_add_number(entry, "share", measured(fragments) / scene->figures[LAYER_SCENE].fragments);
    return entry;
}

static void keep_top(cJSON *list, const char *key)
{
    json_sort_descending(list, key);
    while (cJSON_GetArrayItem(list, OVERDRAW_TOP))
        cJSON_DeleteItemFromArray(list, OVERDRAW_TOP);
}

/* A ranking with a program missing from it would mislead, so then there is none. */
static void add_programs(cJSON *by_fragments, cJSON *by_cost, struct run *run,
                         const struct overdraw_target *scene)
{
    const struct record_overdraw_program *rows = (void *)scene->programs->data;
    double all_work = 0;
    for (size_t i = 0; i < scene->programs->len; i++) {
        if (rows[i].layer == LAYER_UI)
            continue;
        if (rows[i].fragments < 0)
            return;
        double work = measured(rows[i].fragments) * program_fragment_cost(run, rows[i].program);
        all_work += isnan(work) ? 0 : work;
    }
    for (size_t i = 0; i < scene->programs->len; i++) {
        const struct record_overdraw_program *row = &rows[i];
        if (row->layer == LAYER_UI || !row->fragments)
            continue;
        double cost = program_fragment_cost(run, row->program);
        cJSON *entry =
            add_culprit(by_fragments, run, scene, row->program, row->layer, row->fragments);
        json_add_number(entry, "draws", measured(row->draws));
        json_add_number(entry, "cost", cost);
        json_add_number(entry, "work", measured(row->fragments) * cost);
        json_add_number(entry, "work_share",
                        all_work ? measured(row->fragments) * cost / all_work : NAN);
        if (!isnan(cost))
            cJSON_AddItemToArray(by_cost, cJSON_Duplicate(entry, true));
    }
    keep_top(by_fragments, "fragments");
    keep_top(by_cost, "work");
}

static void add_draws(cJSON *list, struct run *run, const struct overdraw_target *scene)
{
    for (size_t i = 0; i < MIN(scene->draws->len, OVERDRAW_TOP); i++) {
        const struct record_overdraw_draw *row =
            &g_array_index(scene->draws, struct record_overdraw_draw, i);
        cJSON *entry = add_culprit(list, run, scene, row->program, row->layer, row->fragments);
        json_add_number(entry, "draw", measured(row->draw));
        json_add_number(entry, "vertices", measured(row->vertices));
        json_add_string(entry, "call", trace_text(&run->trace, row->call));
        json_add_string(entry, "group", trace_text_or_null(&run->trace, row->group));
        json_add_string(entry, "call_site", stack_call_site(run, row->stack));
    }
}

static void add_left_out(cJSON *entry, const struct record_overdraw_frame *record)
{
    const int64_t counts[LEFT_OUT_COUNT] = {record->in_query,       record->in_feedback,
                                            record->writing_memory, record->in_list,
                                            record->on_target,      record->unsupported};
    cJSON *left_out = json_add_object(entry, "left_out");
    double total = 0;
    for (int i = 0; i < LEFT_OUT_COUNT; i++) {
        json_add_number(left_out, left_out_reasons[i].key, measured(counts[i]));
        total += measured_or_zero(counts[i]);
    }
    json_add_number(left_out, "draws", total);
    json_add_number(entry, "post_process_draws", measured(record->post_draws));
    json_add_number(entry, "depth_only_draws", measured(record->depth_only_draws));
}

void overdraw_describe(cJSON *entry, struct run *run, const struct overdraw_sample *sample)
{
    const struct overdraw_target *scene = sample->scene;
    const struct window *window = run_window(run, sample->record.window);
    const struct frame *frame = window ? window_frame(window, sample->record.frame) : nullptr;
    json_add_number(entry, "window", measured(sample->record.window));
    json_add_number(entry, "frame", measured(sample->record.frame));
    json_add_string(entry, "scene", frame ? frame_scene(window, frame) : nullptr);
    add_target(entry, run, scene);
    cJSON_AddBoolToObject(entry, "flagged",
                          scene &&
                              scene->figures[LAYER_SCENE].warm > FLAGGED_SHARE * scene->pixels);
    cJSON *layers = json_add_object(entry, "layers");
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        add_figures(json_add_object(layers, series_name(layer)),
                    layer == LAYER_UI && sample->ui ? sample->ui : scene, layer);
    add_left_out(entry, &sample->record);
    cJSON *regions = json_add_array(entry, "regions"), *draws = json_add_array(entry, "top_draws");
    cJSON *programs = json_add_array(entry, "top_programs");
    cJSON *costliest = json_add_array(entry, "costliest_programs");
    cJSON *others = json_add_array(entry, "other_targets");
    if (!scene)
        return;
    add_regions(regions, scene);
    add_programs(programs, costliest, run, scene);
    add_draws(draws, run, scene);
    for (size_t i = 0; i < sample->targets->len; i++) {
        const struct overdraw_target *target = sample->targets->pdata[i];
        if (target != scene && target->figures[LAYER_SCENE].fragments)
            add_target(json_add_object(others, nullptr), run, target);
    }
}

const cJSON *overdraw_worst(const cJSON *report, const char *path)
{
    const cJSON *worst = nullptr;
    JSON_EACH (sample, json_get(report, "overdraw"))
        if (json_number(sample, path) > (worst ? json_number(worst, path) : -1))
            worst = sample;
    return worst;
}
