/* Each window's passes in drawing order, and with gpu_timing=draw the costliest programs. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/passes/names.h"
#include "analyzer/passes/tally.h"
#include "analyzer/report.h"
#include "analyzer/shaders/names.h"

enum { FEW_PASSES = 14, MOST_PRINTED = 24, MOST_PROGRAMS = 100, MOST_PROGRAMS_PRINTED = 10 };

static int in_drawing_order(const void *a, const void *b)
{
    const struct pass_sums *left = *(void *const *)a, *right = *(void *const *)b;
    if (left->window != right->window)
        return left->window < right->window ? -1 : 1;
    double difference =
        left->position / fmax(left->frames, 1) - right->position / fmax(right->frames, 1);
    return (difference > 0) - (difference < 0);
}

static int costliest_first(const void *a, const void *b)
{
    const struct program_sums *left = *(void *const *)a, *right = *(void *const *)b;
    return (left->gpu_us < right->gpu_us) - (left->gpu_us > right->gpu_us);
}

static void add_target(cJSON *entry, struct run *run, int64_t id)
{
    const struct record_pass_info *info = DEFINITION(&run->trace, pass_info, id);
    json_add_string(entry, "target",
                    info ? trace_text_or_null(&run->trace, info->target_label) : nullptr);
    json_add_string(entry, "format",
                    info ? trace_text_or_null(&run->trace, info->format) : nullptr);
    json_add_number(entry, "width", info ? measured(info->width) : NAN);
    json_add_number(entry, "height", info ? measured(info->height) : NAN);
    json_add_number(entry, "samples", info ? measured(info->samples) : NAN);
}

static void add_pass(cJSON *list, struct run *run, const struct pass_sums *sums, double all_gpu_us)
{
    cJSON *entry = json_add_object(list, nullptr);
    json_add_hash(entry, "id", sums->id);
    json_add_number(entry, "window", (double)sums->window);
    json_add_string(entry, "name", pass_name(run, sums->id));
    json_add_string(entry, "kind", pass_kind(run, sums->id));
    add_target(entry, run, sums->id);
    json_add_number(entry, "frames", sums->frames);
    json_add_number(entry, "gpu_frames", sums->gpu_frames);
    json_add_ms(entry, "gpu_ms", sums->gpu_frames ? sums->gpu_us / sums->gpu_frames : NAN);
    json_add_number(entry, "gpu_share",
                    sums->gpu_frames && all_gpu_us ? sums->gpu_us / all_gpu_us : NAN);
#define MEAN(name) json_add_number(entry, #name, sums->name / sums->frames);
    PASS_COUNTS(MEAN)
#undef MEAN
}

static void add_passes(cJSON *report, struct run *run, GPtrArray *passes)
{
    cJSON *list = json_add_array(report, "passes");
    g_ptr_array_sort(passes, in_drawing_order);
    const struct pass_sums **all = (const struct pass_sums **)passes->pdata;
    for (size_t first = 0, end = 0; first < passes->len; first = end) {
        double gpu_us = 0;
        for (; end < passes->len && all[end]->window == all[first]->window; end++)
            gpu_us += all[end]->gpu_us;
        for (size_t i = first; i < end; i++)
            if (all[i]->frames)
                add_pass(list, run, all[i], gpu_us);
    }
}

static void add_programs(cJSON *timing, struct run *run, const struct pass_tally *tally)
{
    cJSON *list = json_add_array(timing, "programs");
    double all_gpu_us = 0;
    for (size_t i = 0; i < tally->passes->len; i++)
        all_gpu_us += ((struct pass_sums *)tally->passes->pdata[i])->gpu_us;
    g_ptr_array_sort(tally->programs, costliest_first);
    for (size_t i = 0; i < MIN(tally->programs->len, MOST_PROGRAMS); i++) {
        const struct program_sums *sums = tally->programs->pdata[i];
        cJSON *entry = json_add_object(list, nullptr);
        json_add_hash(entry, "hash", sums->hash);
        json_add_string(entry, "name", program_title(run, sums->hash));
        json_add_ms(entry, "total_gpu_ms", sums->gpu_us);
        json_add_number(entry, "gpu_share", all_gpu_us ? sums->gpu_us / all_gpu_us : NAN);
        json_add_number(entry, "draws", sums->draws);
    }
}

static const char *note_on_timing(struct run *run, const struct pass_tally *tally)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == EVENT_STEP_DOWN && events[i].value >= 0)
            return trace_printf(
                &run->trace,
                "Timing each pass could cost up to %.1f%% of the frame, so it stopped "
                "after %s. Record with gpu_timing=pass to keep it on.",
                measured(events[i].value) / 1e4, format_ms(measured(events[i].time_us) / 1e3).text);
    bool some_are_timed = false;
    for (size_t i = 0; i < tally->passes->len; i++) {
        const struct pass_sums *sums = tally->passes->pdata[i];
        if (sums->id == MERGED_PASSES)
            return "Passes that share a target with no depth buffer were not timed apart, because "
                   "llvmpipe might then round their colours differently. gpu_timing=pass times "
                   "them.";
        some_are_timed |= sums->gpu_frames > 0;
    }
    if (some_are_timed)
        return nullptr;
    if (run->options.gpu_timing < TIMING_PASS)
        return "Passes were not timed; gpu_timing=pass times them.";
    return run->context && run->context->threaded > 0
               ? "Passes cannot be timed on this driver while it is threaded."
               : "The driver gave no usable times for passes.";
}

static void build(struct run *run, cJSON *report)
{
    struct pass_tally tally;
    pass_tally_run(&tally, run);
    add_passes(report, run, tally.passes);
    cJSON *timing = json_add_object(report, "pass_timing");
    json_add_string(timing, "note", tally.passes->len ? note_on_timing(run, &tally) : nullptr);
    add_programs(timing, run, &tally);
    pass_tally_finish(&tally);
}

static void add_row(struct table *table, const cJSON *pass)
{
    table_cell(table, "%s", json_text(pass, "name"));
    table_cell(table, "%s", json_text(pass, "kind"));
    table_number(table, json_number(pass, "frames"), 0);
    table_number(table, json_number(pass, "gpu_ms"), 2);
    table_number(table, json_number(pass, "draws"), 0);
    table_number(table, json_number(pass, "vertices"), 0);
    table_number(table, json_number(pass, "program_switches"), 0);
    double samples = json_number(pass, "samples");
    g_autofree char *multisampling =
        samples > 1 ? g_strdup_printf(" ×%.0f", samples) : g_strdup("");
    if (isnan(json_number(pass, "width")))
        table_cell(table, "%s", json_text(pass, "format"));
    else
        table_cell(table, "%.0f×%.0f %s%s", json_number(pass, "width"), json_number(pass, "height"),
                   json_text(pass, "format"), multisampling);
}

static void print_programs(const cJSON *programs, FILE *out)
{
    if (!cJSON_GetArraySize(programs))
        return;
    print_heading(out, "Programs by GPU time");
    struct table *table = table_create(">Share %|>Total ms|>Draws|Program");
    int count = 0;
    JSON_EACH (program, programs) {
        if (++count > MOST_PROGRAMS_PRINTED)
            break;
        table_number(table, 100 * json_number(program, "gpu_share"), 1);
        table_number(table, json_number(program, "total_gpu_ms"), 1);
        table_number(table, json_number(program, "draws"), 0);
        table_cell(table, "%s", json_text(program, "name"));
    }
    table_print(table, out);
}

/* Of many passes, those in under a fifth of the frames would hide the shape of a usual one. */
static double fewest_frames_shown(const cJSON *report, double window)
{
    double count = 0, most = 0;
    JSON_EACH (pass, json_get(report, "passes")) {
        if (json_number(pass, "window") == window) {
            count++;
            most = fmax(most, json_number(pass, "frames"));
        }
    }
    return count > FEW_PASSES ? most / 5 : 0;
}

static void print(const cJSON *report, FILE *out)
{
    double window = json_number(report_main_window(report), "id");
    double fewest_frames = fewest_frames_shown(report, window);
    struct table *table = nullptr;
    int shown = 0, others = 0;
    JSON_EACH (pass, json_get(report, "passes")) {
        if (json_number(pass, "window") != window)
            continue;
        if (json_number(pass, "frames") < fewest_frames || shown == MOST_PRINTED) {
            others++;
            continue;
        }
        if (!shown++)
            table = table_create("Pass|Kind|>Frames|>GPU ms|>Draws|>Vertices|>Switches|Target");
        add_row(table, pass);
    }
    if (!table)
        return;
    print_heading(out, "Passes, as means over the frames that have them");
    table_print(table, out);
    if (others)
        fprintf(out, "  and %d more, in --json and --html\n", others);
    if (json_string(report, "pass_timing.note"))
        print_wrapped(out, "  ", "%s", json_text(report, "pass_timing.note"));
    print_programs(json_get(report, "pass_timing.programs"), out);
}

SECTION(.order = 70, .build = build, .print = print)
