#include "analyzer/report.h"

#include "analyzer/common/terminal.h"

enum { SCHEMA = 1 };

static const char *const severity_names[] = {"note", "warning", "problem", "critical"};
static GSList *sections, *finders;

static int by_order(const void *a, const void *b)
{
    return ((const struct section *)a)->order - ((const struct section *)b)->order;
}

void report_register_section(const struct section *section)
{
    sections = g_slist_insert_sorted(sections, (void *)section, by_order);
}

void report_register_finder(finder *find)
{
    finders = g_slist_append(finders, (void *)find);
}

cJSON *report_add_finding(cJSON *report, struct finding finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON *object = json_add_object(json_get(report, "findings"), nullptr);
    json_add_string(object, "id", finding.id);
    json_add_string(object, "severity", severity_names[finding.severity]);
    json_add_number(object, "level", finding.severity);
    json_add_number(object, "lost_ms", finding.lost_ms > 0 ? finding.lost_ms : NAN);
    json_add_string(object, "text", text);
    json_add_string(object, "advice", finding.advice);
    return object;
}

cJSON *report_build(struct run *run)
{
    cJSON *report = cJSON_CreateObject();
    json_add_number(report, "schema", SCHEMA);
    for (GSList *link = sections; link; link = link->next) {
        const struct section *section = link->data;
        if (section->build)
            section->build(run, report);
    }
    /* The fixed lists are there even when nothing was found to put in them. */
    for (const char *const *key = (const char *[]){"overdraw", "passes", nullptr}; *key; key++)
        if (!json_get(report, *key))
            json_add_array(report, *key);
    cJSON *findings = json_add_array(report, "findings");
    for (GSList *link = finders; link; link = link->next)
        ((finder *)link->data)(run, report);
    json_sort_descending(findings, "lost_ms");
    json_sort_descending(findings, "level");
    progress_clear();
    return report;
}

/* The governor skips frames of the windows that matter least. */
static double draws_shown(const cJSON *window)
{
    return json_number(window, "draws") *
           fmin(json_number(window, "presented") / json_number(window, "frames"), 1);
}

const cJSON *report_main_window(const cJSON *report)
{
    const cJSON *best = nullptr;
    JSON_EACH (window, json_get(report, "windows"))
        if (!best || draws_shown(window) > draws_shown(best))
            best = window;
    return best;
}

void report_print(const cJSON *report, bool summary_only, FILE *out)
{
    for (GSList *link = sections; link; link = link->next) {
        const struct section *section = link->data;
        if (section->print && (section->in_summary || !summary_only))
            section->print(report, out);
    }
}
