/* Prints the report's `shaders`. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { MOST_FAMILIES = 15, MOST_ROWS = 5, LONGEST_LIST = 60, LOG_LINES = 4 };

static struct short_text number(const cJSON *object, const char *path)
{
    return format_number(json_number(object, path), 0);
}

static struct short_text duration(const cJSON *object, const char *path)
{
    return format_ms(json_number(object, path));
}

/* Joins an array's strings, or with `key` those of its objects, as far as there is room. */
static char *joined(const cJSON *array, const char *key)
{
    GString *list = g_string_new("");
    int left = cJSON_GetArraySize(array);
    JSON_EACH (item, array) {
        const char *text = key ? json_text(item, key) : item->valuestring;
        if (list->len && list->len + strlen(text) > LONGEST_LIST) {
            g_string_append_printf(list, " and %d more", left);
            break;
        }
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", text);
        left--;
    }
    return g_string_free(list, false);
}

static void print_totals(const cJSON *shaders, FILE *out)
{
    print_wrapped(out, "  ",
                  "%s compiled, %s linked, %s failed, %s pending. %s in all, %s after startup.",
                  number(shaders, "compiled").text, number(shaders, "linked").text,
                  number(shaders, "failed").text, number(shaders, "pending").text,
                  duration(shaders, "total_ms").text, duration(shaders, "after_startup.ms").text);
    double app_rate = json_number(shaders, "app_cache_hit_rate");
    if (!isnan(app_rate))
        fprintf(out,
                "  The app's cache: %.0f%% hits (binaries: %s loaded, %s rejected, %s saved).\n",
                100 * app_rate, number(shaders, "binaries.loaded").text,
                number(shaders, "binaries.rejected").text, number(shaders, "binaries.saved").text);
    double driver_rate = json_number(shaders, "driver_cache.hit_rate");
    if (!isnan(driver_rate))
        fprintf(out, "  The driver's cache: %.0f%% hits, inferred from times.\n",
                100 * driver_rate);
}

static void print_times(const cJSON *times, FILE *out)
{
    struct table *table = table_create("Step|>Count|>Total ms|>Mean|>p99|>Max");
    JSON_EACH (step, times) {
        if (!json_number(step, "count"))
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(step->string), "_", ' ');
        table_cell(table, "%s", name);
        table_number(table, json_number(step, "count"), 0);
        table_number(table, json_number(step, "total_ms"), 1);
        table_number(table, json_number(step, "mean_ms"), 2);
        table_number(table, json_number(step, "p99_ms"), 2);
        table_number(table, json_number(step, "max_ms"), 2);
    }
    fputc('\n', out);
    table_print(table, out);
}

static void print_families(const cJSON *shaders, FILE *out)
{
    static const char *const times[] = {"compile_ms", "link_ms", "wait_ms", "first_use_ms",
                                        "rebuild_ms"};
    print_heading(out, "Programs, grouped by body (ms)");
    struct table *table = table_create(
        "Name|>Variants|>Used|>Compile|>Link|>Wait|>First use|>Rebuild|Keywords that differ");
    int count = 0;
    JSON_EACH (family, json_get(shaders, "families")) {
        if (count++ == MOST_FAMILIES)
            break;
        g_autofree char *keywords = joined(json_get(family, "keywords"), "keyword");
        table_cell(table, "%s", json_text(family, "name"));
        table_number(table, json_number(family, "variants"), 0);
        table_number(table, json_number(family, "used"), 0);
        for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
            table_number(table, json_number(family, times[i]), 1);
        table_cell(table, "%s", keywords);
    }
    table_print(table, out);
    if (count > MOST_FAMILIES)
        fprintf(out, "  and %s more, in --json and --html\n",
                format_number(json_number(shaders, "family_count") - MOST_FAMILIES, 0).text);
}

static void add_row(struct table *table, double ms, const cJSON *place, const char *step,
                    const char *what)
{
    table_number(table, ms, 1);
    table_number(table, json_number(place, "frame"), 0);
    table_cell(table, "%s", json_string(place, "call_site") ? json_text(place, "call_site") : "-");
    table_cell(table, "%s %s", step, what);
}

static void print_slowest(const cJSON *slowest, FILE *out)
{
    print_heading(out, "Slowest compiles and links");
    struct table *table = table_create(">ms|>Frame|From|What");
    int count = 0;
    JSON_EACH (request, slowest)
        if (count++ < MOST_ROWS)
            add_row(table, json_number(request, "ms"), request, json_text(request, "step"),
                    json_text(request, "name"));
    table_print(table, out);
}

struct stall {
    double ms;
    const cJSON *program, *place;
};

static int by_time(const void *a, const void *b)
{
    double left = ((const struct stall *)a)->ms, right = ((const struct stall *)b)->ms;
    return (left < right) - (left > right);
}

static void note_stall(GArray *stalls, const cJSON *program, const cJSON *place)
{
    struct stall stall = {json_number(place, "ms"), program, place};
    if (stall.ms >= 1)
        g_array_append_val(stalls, stall);
}

static void print_stalls(const cJSON *programs, FILE *out)
{
    g_autoptr(GArray) stalls = g_array_new(false, false, sizeof(struct stall));
    JSON_EACH (program, programs) {
        if (!json_get(program, "rebuilds"))
            break;
        note_stall(stalls, program, json_get(program, "first_use"));
        JSON_EACH (rebuild, json_get(program, "rebuilds"))
            note_stall(stalls, program, rebuild);
    }
    if (!stalls->len)
        return;
    g_array_sort(stalls, by_time);
    print_heading(out, "Slowest first uses and rebuilds");
    struct table *table = table_create(">ms|>Frame|From|What");
    for (size_t i = 0; i < MIN(stalls->len, MOST_ROWS); i++) {
        const struct stall *stall = &g_array_index(stalls, struct stall, i);
        const cJSON *changed = json_get(stall->place, "changed");
        g_autofree char *changes = joined(changed, nullptr);
        g_autofree char *what = g_strconcat(json_text(stall->program, "title"),
                                            *changes ? " for " : "", changes, nullptr);
        add_row(table, stall->ms, stall->place, changed ? "rebuild of" : "first use of", what);
    }
    table_print(table, out);
}

static void print_failures(const cJSON *shaders, FILE *out)
{
    print_heading(out, "Failed compiles and links");
    int count = 0;
    JSON_EACH (failure, json_get(shaders, "failures")) {
        if (count++ == MOST_ROWS) {
            fprintf(out, "  and %s more, in --json and --html\n",
                    format_number(json_number(shaders, "failed") - MOST_ROWS, 0).text);
            break;
        }
        print_wrapped(out, "  ", "%s %s, frame %s", json_text(failure, "step"),
                      json_text(failure, "name"), number(failure, "frame").text);
        g_auto(GStrv) lines = g_strsplit(json_text(failure, "log"), "\n", LOG_LINES + 1);
        for (int i = 0; lines[i]; i++)
            print_wrapped(out, "      ", "%s", i < LOG_LINES ? lines[i] : "…");
    }
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *shaders = json_get(report, "shaders");
    if (!json_number(shaders, "requested") && !json_number(shaders, "total_ms"))
        return;
    print_heading(out, "Shaders");
    print_totals(shaders, out);
    print_times(json_get(shaders, "times"), out);
    if (json_number(shaders, "family_count"))
        print_families(shaders, out);
    if (json_number(shaders, "requested"))
        print_slowest(json_get(shaders, "slowest"), out);
    print_stalls(json_get(shaders, "programs"), out);
    if (json_number(shaders, "failed"))
        print_failures(shaders, out);
}

SECTION(.order = 61, .print = print)
