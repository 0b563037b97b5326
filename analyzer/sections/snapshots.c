/* What this snapshot was taken for, or which snapshots this run saved. */
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { MOST_PRINTED = 3 };

static cJSON *add_snapshot(cJSON *parent, const char *key, int64_t trigger, int64_t window,
                           int64_t frame)
{
    static const char *const triggers[] = {"unknown", "hitch",        "scene",
                                           "manual",  "context_lost", "hang"};
    cJSON *entry = json_add_object(parent, key);
    json_add_string(entry, "trigger",
                    triggers[(uint64_t)trigger < G_N_ELEMENTS(triggers) ? trigger : 0]);
    json_add_number(entry, "window", measured(window));
    json_add_number(entry, "frame", measured(frame));
    return entry;
}

static void build(struct run *run, cJSON *report)
{
    const struct record_snapshot *own = run->snapshot;
    if (own)
        add_snapshot(report, "snapshot", own->trigger, own->window, own->frame);
    else
        cJSON_AddNullToObject(report, "snapshot");
    cJSON *saved = json_add_array(report, "snapshots");
    size_t count;
    const struct record_event *event = RECORDS(&run->trace, event, &count);
    for (; !own && count--; event++)
        if (event->kind == EVENT_SNAPSHOT_SAVED)
            json_add_string(add_snapshot(saved, nullptr, event->id, event->window, event->value),
                            "file", trace_text(&run->trace, event->text));
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *saved = json_get(report, "snapshots");
    int count = cJSON_GetArraySize(saved);
    if (count)
        print_heading(out, "%s, in snapshots/ beside the trace",
                      format_count(count, "snapshot").text);
    for (int i = 0; i < MIN(count, MOST_PRINTED); i++) {
        const cJSON *entry = cJSON_GetArrayItem(saved, i);
        fprintf(out, "  %s, frame %s: %s\n", json_text(entry, "trigger"),
                format_number(json_number(entry, "frame"), 0).text, json_text(entry, "file"));
    }
    if (count > MOST_PRINTED)
        fprintf(out, "  and %d more\n", count - MOST_PRINTED);
}

SECTION(.order = 200, .build = build, .print = print, .in_summary = true)
