/* A thread that stayed in one GL call for seconds. The recorder says so again at each doubling. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"

enum { MOST_FINDINGS = 3, SAME_START_US = 100000 };

static double start_of(const struct record_event *hang)
{
    return (double)hang->time_us - measured_or_zero(hang->value);
}

static const char *advice_for(const char *call)
{
    if (strstr(call, "Link") || strstr(call, "Compile") || strstr(call, "Program") ||
        strstr(call, "Shader"))
        return "Simplify that shader, or build it on another thread.";
    if (strstr(call, "Swap"))
        return "Either the GPU is stuck in recent work, or the compositor is holding a hidden "
               "window; look for an endless shader loop or a very long draw.";
    return "That call is probably waiting for the GPU; look in the work before it for an endless "
           "shader loop or a very long draw.";
}

/* The first frame whose GPU work was outstanding when the hang was seen. */
static void describe_gpu(GString *text, const struct window *window,
                         const struct record_event *hang)
{
    const struct frame *first = nullptr;
    for (size_t i = window_index_at(window, start_of(hang) + SAME_START_US); i--;) {
        const struct frame *frame = &window->frames[i];
        if (frame->gpu_missing != GPU_NEVER_ARRIVED &&
            !(frame_start_us(frame) + frame->gpu_done_us > (double)hang->time_us))
            break;
        first = frame;
    }
    if (first)
        g_string_append_printf(text, "; the GPU had not reported frame %.0f as finished",
                               (double)first->number);
}

static void add(struct run *run, cJSON *report, const struct record_event *hang)
{
    const struct window *window = run_window(run, hang->window);
    size_t index = window ? window_index_at(window, (double)hang->time_us) : 0;
    bool ended = window && index < window->frame_count;
    const char *thread = run_thread_name(run, hang->id),
               *call = trace_text(&run->trace, hang->text);
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "Thread '%s' hung in %s for at least %s%s", thread ? thread : "?", call,
                    format_ms(measured(hang->value) / 1e3).text,
                    frame_phrase(run, hang->window, (double)hang->time_us));
    if (window)
        describe_gpu(text, window, hang);
    if (ended)
        g_string_append_printf(text, "; the frame ended after %s",
                               format_ms((double)window->frames[index].interval_us / 1e3).text);
    else if (window)
        g_string_append_printf(text, "; the frame had not ended when the %s did",
                               run->snapshot ? "snapshot" : "trace");
    cJSON *finding = report_add_finding(
        report,
        (struct finding){"hang", SEVERITY_CRITICAL, measured(hang->value) / 1e3, advice_for(call)},
        "%s.", text->str);
    json_add_string(finding, "call", call);
    cJSON_AddBoolToObject(finding, "ended", ended);
}

static int longest_first(const void *a, const void *b)
{
    int64_t first = (*(const struct record_event *const *)a)->value,
            second = (*(const struct record_event *const *)b)->value;
    return (first < second) - (first > second);
}

static void find(struct run *run, cJSON *report)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    g_autoptr(GHashTable) later = g_hash_table_new(nullptr, nullptr); /* by thread */
    g_autoptr(GPtrArray) hangs = g_ptr_array_new();
    while (count--) {
        const struct record_event *event = &events[count];
        if (event->kind != EVENT_HANG)
            continue;
        const struct record_event *next = g_hash_table_lookup(later, (void *)event->id);
        if (!next || start_of(next) - start_of(event) > SAME_START_US)
            g_ptr_array_add(hangs, (void *)event);
        g_hash_table_insert(later, (void *)event->id, (void *)event);
    }
    g_ptr_array_sort(hangs, longest_first);
    for (size_t i = 0; i < MIN(hangs->len, MOST_FINDINGS); i++)
        add(run, report, hangs->pdata[i]);
}

FINDER(find)
