/* Each window's frame times as a histogram and a sparkline. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { TIMELINE_STEPS = 72, BAR_WIDTH = 40, STEPS_PER_DECADE = 6, BINS = 7 * STEPS_PER_DECADE };

/* Round edges on a log scale, from 10 µs: 1, 1.5, 2, 3, 5, 7, 10, 15 and so on. */
static double bin_start_us(int bin)
{
    static const double steps[STEPS_PER_DECADE] = {1, 1.5, 2, 3, 5, 7};
    int decade = bin / STEPS_PER_DECADE;
    return bin ? 10 * steps[bin % STEPS_PER_DECADE] * pow(10, decade) : 0;
}

static void add_histogram(cJSON *entry, const struct window *window)
{
    double starts[BINS + 1], counts[BINS] = {};
    for (int bin = 0; bin <= BINS; bin++)
        starts[bin] = bin < BINS ? bin_start_us(bin) : INFINITY;
    int bin = 0, lowest = BINS, highest = -1;
    for (size_t i = 0; i < window->frame_count; i++) {
        double us = (double)window->frames[i].interval_us;
        if (!frame_is_timed(&window->frames[i]))
            continue;
        while (us < starts[bin] || us >= starts[bin + 1])
            bin += us < starts[bin] ? -1 : 1;
        counts[bin]++;
        lowest = MIN(lowest, bin);
        highest = MAX(highest, bin);
    }
    cJSON *histogram = json_add_array(entry, "histogram");
    for (bin = lowest; bin <= highest; bin++) {
        cJSON *bar = json_add_object(histogram, nullptr);
        json_add_ms(bar, "from_ms", starts[bin]);
        json_add_ms(bar, "to_ms", starts[bin + 1]);
        json_add_number(bar, "frames", counts[bin]);
    }
}

/* The longest frame of each stretch, so that no spike is lost. */
static void add_sparkline(cJSON *entry, const struct window *window)
{
    const struct frame *frames = window->frames + window->startup_frames;
    size_t count = window->frame_count - window->startup_frames, steps = MIN(count, TIMELINE_STEPS);
    cJSON *line = json_add_array(entry, "sparkline_ms");
    for (size_t step = 0; step < steps; step++) {
        int64_t longest = UNMEASURED;
        for (size_t i = step * count / steps; i < (step + 1) * count / steps; i++)
            if (frame_is_timed(&frames[i]))
                longest = MAX(longest, frames[i].active_us);
        json_add_ms(line, nullptr, measured(longest));
    }
}

static void build(struct run *run, cJSON *report)
{
    struct window **window = run->windows;
    JSON_EACH (entry, json_get(report, "windows")) {
        add_histogram(entry, *window);
        add_sparkline(entry, *window++);
    }
}

static void print_sparkline(const cJSON *window, FILE *out)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const cJSON *line = json_get(window, "sparkline_ms");
    double top = 0;
    JSON_EACH (step, line)
        top = fmax(top, cJSON_GetNumberValue(step));
    fprintf(out, "\n  %sLongest frame, from start to end (█ is %s)%s\n  ", style(out, STYLE_DIM),
            format_ms(top).text, style(out, STYLE_PLAIN));
    JSON_EACH (step, line) {
        double share = cJSON_GetNumberValue(step) / top;
        fputs(isnan(share) ? " " : blocks[(int)(share * 7.999)], out);
    }
    fputs("\n\n", out);
}

static void print_histogram(const cJSON *window, FILE *out)
{
    const cJSON *histogram = json_get(window, "histogram");
    double most = 0;
    JSON_EACH (bar, histogram)
        most = fmax(most, json_number(bar, "frames"));
    struct table *table = table_create(">From ms|>To ms|>Frames|");
    JSON_EACH (bar, histogram) {
        double frames = json_number(bar, "frames");
        if (!frames)
            continue;
        g_autoptr(GString) blocks = g_string_new("");
        for (int i = (int)(frames / most * BAR_WIDTH); i--;)
            g_string_append(blocks, "█");
        table_cell(table, "%g", json_number(bar, "from_ms"));
        table_cell(table, isnan(json_number(bar, "to_ms")) ? "-" : "%g", json_number(bar, "to_ms"));
        table_number(table, frames, 0);
        table_cell(table, "%s", blocks->len ? blocks->str : "▏");
    }
    table_print(table, out);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *window = report_main_window(report);
    if (!cJSON_GetArraySize(json_get(window, "histogram")))
        return;
    print_sparkline(window, out);
    print_histogram(window, out);
}

SECTION(.order = 31, .build = build, .print = print)
