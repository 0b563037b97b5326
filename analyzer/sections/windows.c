/* Each window's frame, CPU and GPU times. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/run/pacing.h"
#include "analyzer/run/timing.h"

static const char *const gpu_missing_reasons[GPU_MISSING_COUNT + 1] = {
    [GPU_TIMING_OFF] = "gpu_timing is off",
    [GPU_NO_EXTENSION] = "the driver has no timestamp queries",
    [GPU_DISJOINT] = "the driver reported a break in the GPU's clock",
    [GPU_POOL_FULL] = "too many timestamps were outstanding",
    [GPU_NEVER_ARRIVED] = "the result had not arrived when the trace ended",
    [GPU_CONTEXT_LOST] = "the context was lost",
    [GPU_THREADED_DRIVER] = "on this threaded driver, timing would have slowed the app",
    [GPU_INCLUDES_WAIT] = "it could not be told apart from waiting for the app",
    [GPU_APP_STATE] = "the app's GL state left no safe moment for a timestamp",
    [GPU_BAD_CLOCK] = "the GPU's clock gave impossible values",
    [GPU_MISSING_COUNT] = "the trace gives no known reason",
};

static void add_gpu_gaps(cJSON *entry, const struct window *window)
{
    double counts[GPU_MISSING_COUNT + 1] = {}, compute_us = 0;
    for (const struct frame *frame = window->frames; frame < window->frames + window->frame_count;
         frame++) {
        counts[frame->gpu_missing]++;
        compute_us += frame->gpu_missing ? 0 : frame->compute_us;
    }
    json_add_ms(entry, "gpu_compute_mean_ms", compute_us / counts[GPU_MEASURED]);
    cJSON *gaps = json_add_array(entry, "gpu_missing");
    for (int reason = GPU_MEASURED + 1; reason <= GPU_MISSING_COUNT; reason++) {
        if (!counts[reason])
            continue;
        cJSON *gap = json_add_object(gaps, nullptr);
        json_add_string(gap, "reason", gpu_missing_reasons[reason]);
        json_add_number(gap, "frames", counts[reason]);
    }
    json_sort_descending(gaps, "frames");
}

static void add_excused_time(cJSON *entry, const struct window *window)
{
    double excused_us = 0;
    for (size_t i = 0; i < window->frame_count; i++)
        if (frame_is_timed(&window->frames[i]))
            excused_us += (double)(window->frames[i].interval_us - window->frames[i].active_us);
    json_add_ms(entry, "excused_ms", excused_us);
}

static void add_window(cJSON *entry, struct run *run, const struct window *window)
{
    struct timing timing = timing_of(window, nullptr);
    json_add_number(entry, "id", (double)window->id);
    json_add_string(entry, "title", window->title);
    json_add_number(entry, "width", measured(window->width));
    json_add_number(entry, "height", measured(window->height));
    json_add_number(entry, "frames", (double)window->frame_count);
    json_add_number(entry, "draws", window->draws);
    json_add_number(entry, "first_frame", (double)window->frames[0].number);
    json_add_number(entry, "startup_frames", (double)window->startup_frames);
    json_add_number(entry, "lone_slow_frames", (double)window->lone_slow_frames);
    timing_add_json(entry, &timing);
    json_add_ms(entry, "process_cpu_mean_ms", FRAME_MEAN(&window->sums, process_cpu_us));
    json_add_number(entry, "memory_mb", run_memory_kb(run, window, window->frame_count - 1) / 1024);
    add_gpu_gaps(entry, window);
    add_excused_time(entry, window);
    struct pacing pacing = pacing_of(run, window, window->frame_count / 2);
    json_add_string(entry, "pacing", pacing_name(pacing.kind));
    json_add_number(entry, "pacing_fps", 1e6 / pacing.period_us);
}

static void build(struct run *run, cJSON *report)
{
    cJSON *windows = json_add_array(report, "windows");
    for (size_t i = 0; i < run->window_count; i++)
        add_window(json_add_object(windows, nullptr), run, run->windows[i]);
}

static void print_percentiles(const cJSON *window, FILE *out)
{
    static const char *const rows[][2] = {
        {"Frame", "frame_ms"}, {"Render thread CPU", "cpu_ms"}, {"GPU", "gpu_ms"}};
    static const char *const figures[] = {"mean", "p50", "p95", "p99", "max"};
    struct table *table = table_create("ms|>mean|>p50|>p95|>p99|>max");
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        table_cell(table, "%s", rows[row][0]);
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
            table_number(table, json_number(json_get(window, rows[row][1]), figures[i]), 2);
    }
    table_print(table, out);
}

static void print_caveats(const cJSON *window, FILE *out)
{
    /* The last few results are always outstanding at exit, which is not worth a line. */
    JSON_EACH (gap, json_get(window, "gpu_missing"))
        if (json_number(gap, "frames") > 3 || cJSON_IsNull(json_get(window, "gpu_ms")))
            print_wrapped(out, "  ", "No GPU time for %s: %s.",
                          format_count(json_number(gap, "frames"), "frame").text,
                          json_text(gap, "reason"));
    if (json_number(window, "excused_ms") >= 100)
        print_wrapped(out, "  ",
                      "Frame times include %s of waiting for input, being stopped or being "
                      "governed, which makes no hitch.",
                      format_ms(json_number(window, "excused_ms")).text);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *window = report_main_window(report);
    if (!window)
        return;
    const char *title = json_string(window, "title");
    print_heading(out, "Window %.0f%s%s%s, %.0f×%.0f", json_number(window, "id"), title ? " '" : "",
                  title ? title : "", title ? "'" : "", fmax(json_number(window, "width"), 0),
                  fmax(json_number(window, "height"), 0));
    fprintf(out, "  %s, %s", format_count(json_number(window, "frames"), "frame").text,
            format_count(json_number(window, "draws"), "draw").text);
    if (isnan(json_number(window, "frame_ms.mean"))) {
        fputs("; too few to time, since startup is left out\n", out);
        return;
    }
    if (json_number(window, "startup_frames") > 0)
        fprintf(out, "; the figures leave out %s of startup",
                format_count(json_number(window, "startup_frames"), "frame").text);
    fprintf(out, "\n  %s FPS, 1%% low %s, 0.1%% low %s",
            format_number(json_number(window, "fps.avg"), 1).text,
            format_number(json_number(window, "fps.low_1"), 1).text,
            format_number(json_number(window, "fps.low_0_1"), 1).text);
    if (json_string(window, "pacing"))
        fprintf(out, "; held to %.0f FPS by %s", json_number(window, "pacing_fps"),
                g_str_equal(json_text(window, "pacing"), "vsync") ? "vsync" : "a frame cap");
    fputs("\n\n", out);
    print_percentiles(window, out);
    print_caveats(window, out);
}

SECTION(.order = 30, .build = build, .print = print, .in_summary = true)
