/* How the windows share the CPU, the GPU and contexts, and how far each runs ahead of the GPU. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/run/timing.h"
#include "analyzer/windows/contexts.h"
#include "analyzer/windows/lives.h"
#include "analyzer/windows/steady.h"

enum { MOST_ROWS = 32, MOST_WINDOWS_NAMED = 8 };

/* Startup, and frames with no GPU time, count as the mean of the others. */
static double gpu_total_us(const struct window *window)
{
    return steady_gpu_mean_us(window) * (double)window->frame_count;
}

static double cpu_total_us(const struct window *window)
{
    struct frame_sums sums = steady_sums(window);
    return FRAME_MEAN(&sums, work_cpu_us) * (double)window->frame_count;
}

static void add_shares(cJSON *entries, const char *key, const struct run *run,
                       double total_of(const struct window *))
{
    double all = 0;
    for (size_t i = 0; i < run->window_count; i++)
        all += fmax(total_of(run->windows[i]), 0);
    struct window **window = run->windows;
    JSON_EACH (entry, entries)
        json_add_number(entry, key, total_of(*window++) / all);
}

/* At this frame's swap, with itself. `oldest` is the first unfinished frame, and only advances. */
static double frames_in_flight(const struct frame *frames, size_t index, size_t *oldest)
{
    double swap_us = frame_start_us(&frames[index]) + frames[index].swap_at_us;
    while (*oldest < index &&
           !(frame_start_us(&frames[*oldest]) + frames[*oldest].gpu_done_us > swap_us))
        ++*oldest;
    bool unknown =
        *oldest && frames[*oldest - 1].gpu_missing && isnan(frames[*oldest - 1].gpu_done_us);
    return unknown ? NAN : (double)(index - *oldest + 1);
}

static void add_queue(cJSON *entry, const struct window *window)
{
    g_autofree double *latencies = g_new(double, window->frame_count);
    size_t count = 0, oldest = 0;
    double sum = 0, known = 0, most = 0, presented = 0;
    for (size_t i = 0; i < window->frame_count; i++) {
        const struct frame *frame = &window->frames[i];
        presented += !(frame->flags & FRAME_GOVERNED);
        if (!frame_is_timed(frame) || frame->flags & FRAME_GOVERNED || isnan(frame->gpu_done_us))
            continue;
        latencies[count++] = fmax(frame->gpu_done_us - frame->swap_at_us, 0);
        double in_flight = frames_in_flight(window->frames, i, &oldest);
        sum += fmax(in_flight, 0);
        known += !isnan(in_flight);
        most = fmax(most, in_flight);
    }
    json_add_number(entry, "presented", presented);
    struct summary latency = stats_summarize(latencies, count);
    summary_add_json(entry, "latency_ms", &latency);
    cJSON *in_flight =
        known ? json_add_object(entry, "in_flight") : cJSON_AddNullToObject(entry, "in_flight");
    if (known) {
        json_add_number(in_flight, "mean", sum / known);
        json_add_number(in_flight, "max", most);
    }
}

static int by_id(const void *a, const void *b)
{
    return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
}

static void add_context(cJSON *entry, struct run *run, const struct record_context *context)
{
    const struct context_use *use = context_use(run, context->id);
    json_add_number(entry, "id", measured(context->id));
    json_add_number(entry, "share_group", measured(context->share_group));
    json_add_string(entry, "api", trace_text_or_null(&run->trace, context->api));
    json_add_string(entry, "window_system",
                    trace_text_or_null(&run->trace, context->window_system));
    json_add_number(entry, "frames", use ? use->frames : 0);
    cJSON *windows = json_add_array(entry, "windows");
    g_autoptr(GList) ids = use ? g_list_sort(g_hash_table_get_keys(use->windows), by_id) : nullptr;
    for (GList *link = ids; link; link = link->next)
        json_add_number(windows, nullptr, (double)(int64_t)link->data);
}

static void add_contexts(cJSON *list, struct run *run)
{
    size_t count;
    const struct record_context *contexts = RECORDS(&run->trace, context, &count);
    g_autoptr(GHashTable) releases = releases_of(run, EVENT_CONTEXT_RELEASED);
    for (size_t i = 0; i < count; i++) {
        cJSON *entry = json_add_object(list, nullptr);
        add_context(entry, run, &contexts[i]);
        bool released = g_hash_table_contains(releases, (void *)contexts[i].id);
        cJSON_AddItemToObject(entry, "released",
                              released || !run->snapshot ? cJSON_CreateBool(released)
                                                         : cJSON_CreateNull());
    }
}

static void build(struct run *run, cJSON *report)
{
    cJSON *entries = json_get(report, "windows");
    add_shares(entries, "cpu_share", run, cpu_total_us);
    add_shares(entries, "gpu_share", run, gpu_total_us);
    struct window **window = run->windows;
    JSON_EACH (entry, entries)
        add_queue(entry, *window++);
    add_contexts(json_add_array(report, "contexts"), run);
}

static void print_rest(int count, FILE *out)
{
    if (count > MOST_ROWS)
        fprintf(out, "  and %s more, in --json\n", format_number(count - MOST_ROWS, 0).text);
}

static void print_windows(const cJSON *windows, FILE *out)
{
    bool governed = false;
    JSON_EACH (window, windows)
        governed |= json_number(window, "presented") < json_number(window, "frames");
    g_autofree char *titles =
        g_strdup_printf(">Id|>Size|>Frames|%s>FPS|>p99 ms|>CPU %%|>GPU %%|>In flight|Title",
                        governed ? ">Shown|" : "");
    struct table *table = table_create(titles);
    int count = 0;
    JSON_EACH (window, windows) {
        if (++count > MOST_ROWS)
            continue;
        table_cell(table, "%.0f", json_number(window, "id"));
        if (json_number(window, "width") * json_number(window, "height") > 0)
            table_cell(table, "%.0f×%.0f", json_number(window, "width"),
                       json_number(window, "height"));
        else
            table_cell(table, "-");
        table_number(table, json_number(window, "frames"), 0);
        if (governed)
            table_number(table, json_number(window, "presented"), 0);
        table_number(table, json_number(window, "fps.avg"), 1);
        table_number(table, json_number(window, "frame_ms.p99"), 1);
        table_number(table, 100 * json_number(window, "cpu_share"), 1);
        table_number(table, 100 * json_number(window, "gpu_share"), 1);
        table_number(table, json_number(window, "in_flight.mean"), 1);
        table_cell(table, "%s", json_text(window, "title"));
    }
    print_heading(out, "%s", format_count(count, "window").text);
    table_print(table, out);
    print_rest(count, out);
}

static char *list_windows(const cJSON *ids)
{
    GString *text = g_string_new("");
    int count = cJSON_GetArraySize(ids);
    if (count > MOST_WINDOWS_NAMED)
        g_string_append(text, format_count(count, "window").text);
    else
        JSON_EACH (id, ids)
            g_string_append_printf(text, "%s%.0f", text->len ? ", " : "", id->valuedouble);
    return g_string_free(text, false);
}

static void print_contexts(const cJSON *contexts, FILE *out)
{
    struct table *table = table_create(">Context|>Share group|API|>Frames|Released|Windows");
    int count = 0;
    JSON_EACH (context, contexts) {
        if (++count > MOST_ROWS)
            continue;
        const cJSON *released = json_get(context, "released");
        g_autofree char *windows = list_windows(json_get(context, "windows"));
        table_number(table, json_number(context, "id"), 0);
        table_number(table, json_number(context, "share_group"), 0);
        table_cell(table, "%s on %s", json_text(context, "api"),
                   json_text(context, "window_system"));
        table_number(table, json_number(context, "frames"), 0);
        table_cell(table, "%s",
                   cJSON_IsNull(released)   ? "-"
                   : cJSON_IsTrue(released) ? "yes"
                                            : "no");
        table_cell(table, "%s", *windows ? windows : "none");
    }
    fputc('\n', out);
    table_print(table, out);
    print_rest(count, out);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *windows = json_get(report, "windows"), *contexts = json_get(report, "contexts");
    const cJSON *window = report_main_window(report);
    if (json_number(window, "in_flight.max") > 0) {
        fputc('\n', out);
        print_wrapped(
            out, "  ",
            "Frames in flight: %s, at most %.0f. From swap to GPU completion: %s, p99 %s.",
            format_number(json_number(window, "in_flight.mean"), 1).text,
            json_number(window, "in_flight.max"),
            format_ms(json_number(window, "latency_ms.p50")).text,
            format_ms(json_number(window, "latency_ms.p99")).text);
    }
    if (cJSON_GetArraySize(windows) > 1)
        print_windows(windows, out);
    if (cJSON_GetArraySize(windows) > 1 || cJSON_GetArraySize(contexts) > 1)
        print_contexts(contexts, out);
}

SECTION(.order = 35, .build = build, .print = print, .in_summary = true)
