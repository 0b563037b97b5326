/* A history on a terminal. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/gate/history.h"
#include "analyzer/gate/metric.h"

#include <math.h>

enum { SPARK_WIDTH = 30, MOST_LINES = 30 };

/* Each bar is the mean of its nights. The scale spans at least a fifth of the largest. */
static char *sparkline(const cJSON *values)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    double sums[SPARK_WIDTH] = {}, counts[SPARK_WIDTH] = {}, low = INFINITY, high = 0;
    size_t nights = cJSON_GetArraySize(values), width = MIN(nights, SPARK_WIDTH), night = 0;
    JSON_EACH (value, values) {
        size_t column = night++ * width / MAX(nights, 1);
        if (cJSON_IsNumber(value))
            sums[column] += value->valuedouble, counts[column]++;
    }
    for (size_t i = 0; i < width; i++) {
        low = fmin(low, sums[i] / counts[i]);
        high = fmax(high, sums[i] / counts[i]);
    }
    low = fmin(low, 0.8 * high);
    GString *line = g_string_new(nullptr);
    for (size_t i = 0; i < width; i++) {
        double share = fmin(fmax((sums[i] / counts[i] - low) / (high - low), 0), 1);
        g_string_append(line, counts[i] > 0 ? bars[lround(share * 7)] : " ");
    }
    return g_string_free(line, false);
}

static void add_row(struct table *table, const cJSON *series)
{
    enum unit unit = UNIT_MS;
    while (unit < UNIT_FPS && !g_str_equal(unit_name(unit), json_text(series, "unit")))
        unit++;
    double first = NAN, last = NAN;
    JSON_EACH (value, json_get(series, "values")) {
        last = cJSON_GetNumberValue(value);
        first = isnan(first) ? last : first;
    }
    g_autofree char *trend = sparkline(json_get(series, "values"));
    table_cell(table, "%s", json_text(series, "scene_title"));
    table_cell(table, "%s", json_text(series, "title"));
    table_cell(table, "%s", format_value(first, unit).text);
    table_cell(table, "%s", format_value(last, unit).text);
    table_cell(table, "%s", trend);
}

static void print_changes(const cJSON *changes, bool all)
{
    const char *night = "";
    int lines = 0;
    JSON_EACH (change, changes) {
        if (++lines > MOST_LINES && !all) {
            printf("  and %d earlier, with --all\n", cJSON_GetArraySize(changes) - MOST_LINES);
            return;
        }
        const char *label = json_string(change, "label");
        if (!g_str_equal(night, json_text(change, "night")))
            print_heading(stdout, "%s%s%s", night = json_text(change, "night"), label ? ", " : "",
                          label ? label : "");
        print_wrapped(stdout, "  ", "%s", json_text(change, "text"));
    }
}

void history_print(const cJSON *history, bool all)
{
    puts(json_text(history, "summary"));
    JSON_EACH (warning, json_get(history, "warnings"))
        print_wrapped(stdout, "  warning ", "%s", warning->valuestring);
    print_changes(json_get(history, "changes"), all);
    struct table *table = table_create("Scene|Metric|>First|>Last|Trend");
    JSON_EACH (series, json_get(history, "series"))
        if (all || cJSON_IsTrue(json_get(series, "notable")))
            add_row(table, series);
    putchar('\n');
    table_print(table, stdout);
}
