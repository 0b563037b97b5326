/* The sampled frames, and for the one with the most overdraw, where it is and what drew it. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/overdraw/describe.h"
#include "analyzer/report.h"

enum { MOST_PRINTED = 15 };

static void build(struct run *run, cJSON *report)
{
    const GPtrArray *samples = overdraw_samples(run);
    cJSON *list = json_add_array(report, "overdraw");
    for (size_t i = 0; i < samples->len; i++) {
        progress_show("Reading overdraw", (double)i, samples->len);
        overdraw_describe(json_add_object(list, nullptr), run, samples->pdata[i]);
    }
}

static void print_frames(const cJSON *samples, FILE *out)
{
    struct table *table = table_create(
        ">Window|>Frame|Scene|>Mean|>Max|>Over 3 %|>Over 5 %|>Opaque|>Transparent|>UI|Target");
    int count = 0;
    JSON_EACH (sample, samples) {
        if (++count > MOST_PRINTED)
            continue;
        table_number(table, json_number(sample, "window"), 0);
        table_number(table, json_number(sample, "frame"), 0);
        table_cell(table, "%s", json_text(sample, "scene"));
        table_number(table, json_number(sample, "mean"), 2);
        table_number(table, json_number(sample, "max"), 0);
        table_number(table, 100 * json_number(sample, "over_3"), 1);
        table_number(table, 100 * json_number(sample, "over_5"), 1);
        table_number(table, json_number(sample, "layers.opaque.mean"), 2);
        table_number(table, json_number(sample, "layers.transparent.mean"), 2);
        table_number(table, json_number(sample, "layers.ui.mean"), 2);
        if (json_string(sample, "target"))
            table_cell(table, "%s, %.0f×%.0f", json_text(sample, "target"),
                       json_number(sample, "width"), json_number(sample, "height"));
        else
            table_cell(table, "-");
    }
    table_print(table, out);
    if (count > MOST_PRINTED)
        fprintf(out, "  and %d more, in --json\n", count - MOST_PRINTED);
}

static void print_programs(const cJSON *programs, const char *title, FILE *out)
{
    if (!cJSON_GetArraySize(programs))
        return;
    g_autofree char *titles =
        g_strconcat(">Fragments|>Share %|>× cost %|>Draws|Layer|", title, nullptr);
    struct table *table = table_create(titles);
    JSON_EACH (program, programs) {
        table_number(table, json_number(program, "fragments"), 0);
        table_number(table, 100 * json_number(program, "share"), 1);
        table_number(table, 100 * json_number(program, "work_share"), 1);
        table_number(table, json_number(program, "draws"), 0);
        table_cell(table, "%s", json_text(program, "layer"));
        table_cell(table, "%s", json_text(program, "name"));
    }
    fputc('\n', out);
    table_print(table, out);
}

static void print_draws(const cJSON *draws, FILE *out)
{
    if (!cJSON_GetArraySize(draws))
        return;
    struct table *table =
        table_create(">Fragments|>Share %|>Draw|>Vertices|Layer|Draws by fragments");
    JSON_EACH (draw, draws) {
        table_number(table, json_number(draw, "fragments"), 0);
        table_number(table, 100 * json_number(draw, "share"), 1);
        table_number(table, json_number(draw, "draw"), 0);
        table_number(table, json_number(draw, "vertices"), 0);
        table_cell(table, "%s", json_text(draw, "layer"));
        table_cell(table, "%s%s%s", json_text(draw, "call"),
                   json_string(draw, "call_site") ? " from " : "", json_text(draw, "call_site"));
    }
    fputc('\n', out);
    table_print(table, out);
}

static void print_worst(const cJSON *sample, FILE *out)
{
    print_heading(out, "Overdraw in frame %.0f of window %.0f, which has the most",
                  json_number(sample, "frame"), json_number(sample, "window"));
    if (!cJSON_GetArraySize(json_get(sample, "regions")))
        fprintf(out, "  No region has over %d layers.\n", WARM_LAYERS);
    JSON_EACH (region, json_get(sample, "regions"))
        fprintf(out, "  Over %.0f layers, and up to %.0f, in %.0f×%.0f pixels at %.0f, %.0f\n",
                json_number(region, "over"), json_number(region, "max"),
                json_number(region, "width"), json_number(region, "height"),
                json_number(region, "x"), json_number(region, "y"));
    const cJSON *programs = json_get(sample, "top_programs");
    const cJSON *costliest = json_get(sample, "costliest_programs");
    print_programs(programs, "Programs by fragments", out);
    if (!cJSON_Compare(programs, costliest, true))
        print_programs(costliest, "Programs by fragments × shader cost", out);
    print_draws(json_get(sample, "top_draws"), out);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *samples = json_get(report, "overdraw"), *worst = overdraw_worst(report, "mean");
    if (!cJSON_GetArraySize(samples))
        return;
    print_heading(out, "Overdraw, in layers a pixel (`gputrace overdraw` draws the heatmaps)");
    print_frames(samples, out);
    if (worst)
        print_worst(worst, out);
}

SECTION(.order = 80, .build = build, .print = print)
