/* Too many layers, opaque draws in a wasteful order, and what sampling could not count. */
#include "analyzer/common/text.h"
#include "analyzer/overdraw/describe.h"
#include "analyzer/report.h"

/* A background and one surface in front of it. */
static constexpr double FAIR_OPAQUE_LAYERS = 2.0;

static void add_place(cJSON *finding, const cJSON *sample)
{
    json_add_number(finding, "window", json_number(sample, "window"));
    json_add_number(finding, "frame", json_number(sample, "frame"));
}

/* One program may have drawn it all, and then its largest draw says more. */
static char *main_culprit(const cJSON *sample)
{
    const cJSON *program = cJSON_GetArrayItem(json_get(sample, "top_programs"), 0);
    const cJSON *draw = cJSON_GetArrayItem(json_get(sample, "top_draws"), 0);
    if (json_string(program, "hash"))
        return g_strdup_printf("; %s drew %.0f%% of the fragments", json_text(program, "name"),
                               100 * json_number(program, "share"));
    return draw ? g_strdup_printf("; draw %.0f made %.0f%% of the fragments",
                                  json_number(draw, "draw"), 100 * json_number(draw, "share"))
                : g_strdup("");
}

static void find_many_layers(cJSON *report)
{
    const cJSON *sample = overdraw_worst(report, "over_3");
    if (!cJSON_IsTrue(json_get(sample, "flagged")))
        return;
    g_autofree char *culprit = main_culprit(sample);
    bool blended = json_number(sample, "layers.transparent.fragments") >
                   json_number(sample, "layers.opaque.fragments");
    struct finding finding = {
        "high_overdraw", SEVERITY_WARNING,
        .advice = blended ? "Most of it is blended: use fewer or smaller sprites, trim their clear "
                            "edges, or draw them at half size. `gputrace overdraw` shows where."
                          : "Most of it is opaque. `gputrace overdraw` shows where."};
    add_place(report_add_finding(report, finding,
                                 "In frame %.0f, %.0f%% of the pixels have over %d layers and "
                                 "%.0f%% over %d, up to %.0f%s.",
                                 json_number(sample, "frame"), 100 * json_number(sample, "over_3"),
                                 WARM_LAYERS, 100 * json_number(sample, "over_5"), HOT_LAYERS,
                                 json_number(sample, "max"), culprit),
              sample);
}

static void find_bad_order(cJSON *report)
{
    const cJSON *sample = overdraw_worst(report, "layers.opaque.mean_where_covered");
    double layers = json_number(sample, "layers.opaque.mean_where_covered");
    double hidden =
        json_number(sample, "layers.opaque.mean") - json_number(sample, "layers.opaque.covered");
    /* A few pixels drawn many times waste little. */
    if (!(layers > FAIR_OPAQUE_LAYERS && hidden > 0.25))
        return;
    struct finding finding = {
        "opaque_overdraw", SEVERITY_WARNING,
        .advice = cJSON_IsTrue(json_get(sample, "depth_tested"))
                      ? "Draw opaque objects from front to back and the sky last, or add a depth "
                        "pre-pass."
                      : "Skip what will be covered, or draw from front to back with a depth test."};
    add_place(report_add_finding(report, finding,
                                 "In frame %.0f, opaque draws colour each of their pixels %.1f "
                                 "times: %.0f%% of that work is painted over.",
                                 json_number(sample, "frame"), layers, 100 * (1 - 1 / layers)),
              sample);
}

static void find_left_out(cJSON *report)
{
    const cJSON *sample = overdraw_worst(report, "left_out.draws");
    if (!(json_number(sample, "left_out.draws") > 0))
        return;
    g_autoptr(GString) reasons = g_string_new("");
    for (int i = 0; i < LEFT_OUT_COUNT; i++) {
        double draws = json_number(json_get(sample, "left_out"), left_out_reasons[i].key);
        if (draws > 0)
            g_string_append_printf(reasons, "%s%s %s", reasons->len ? "; " : "",
                                   format_count(draws, "draw").text, left_out_reasons[i].text);
    }
    add_place(report_add_finding(report, (struct finding){.id = "overdraw_left_out"},
                                 "The overdraw of frame %.0f leaves out %s.",
                                 json_number(sample, "frame"), reasons->str),
              sample);
}

static void find_inexact(cJSON *report)
{
    const cJSON *sample = overdraw_worst(report, "inexact_pixels");
    if (json_number(sample, "inexact_pixels") > 0)
        add_place(
            report_add_finding(report, (struct finding){.id = "overdraw_inexact"},
                               "In frame %.0f, %s had more layers than can be counted, so "
                               "its overdraw is at least what is shown.",
                               json_number(sample, "frame"),
                               format_count(json_number(sample, "inexact_pixels"), "pixel").text),
            sample);
}

static void find_no_samples(struct run *run, cJSON *report)
{
    size_t count = overdraw_samples(run)->len;
    struct finding finding = {.id = "overdraw_not_sampled"};
    if (count == MOST_SAMPLES)
        report_add_finding(report, finding, "Only the first %d overdraw samples are read.",
                           MOST_SAMPLES);
    if (count || run->options.overdraw == OVERDRAW_OFF || run->snapshot || !run->window_count)
        return;
    finding.advice = "Set `overdraw` to the number of an earlier frame.";
    report_add_finding(report, finding, "Overdraw was not sampled: no frame was drawn after %s.",
                       run->options.overdraw == OVERDRAW_AUTO ? "the app had settled"
                                                              : "the one that was asked for");
}

static void find(struct run *run, cJSON *report)
{
    find_many_layers(report);
    find_bad_order(report);
    find_left_out(report);
    find_inexact(report);
    find_no_samples(run, report);
}

FINDER(find)
