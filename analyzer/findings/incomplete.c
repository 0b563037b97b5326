/* What a trace lacks, and how its process ended if it did not exit. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { MOST_GAPS_NAMED = 3, MOST_EVENTS = 8 };

static void describe_gaps(GString *text, const struct run *run)
{
    int gaps = 0;
    for (size_t w = 0; w < run->window_count; w++) {
        const struct window *window = run->windows[w];
        int64_t last = run->snapshot ? window->frames[0].number - 1 : -1;
        for (size_t i = 0; i < window->frame_count; last = window->frames[i++].number) {
            int64_t before = window->frames[i].number - 1;
            if (before == last || ++gaps > MOST_GAPS_NAMED)
                continue;
            g_string_append_printf(text, "%s%.0f to %.0f", gaps == 1 ? ": " : ", ",
                                   (double)last + 1, (double)before);
            if (run->window_count > 1)
                g_string_append_printf(text, " of window %.0f", (double)window->id);
        }
    }
    if (gaps > MOST_GAPS_NAMED)
        g_string_append(text, " and more");
}

static void find_damage(struct run *run, cJSON *report)
{
    const struct trace_damage *damage = &run->trace.damage;
    if (!damage->places && !damage->missing_chunks && !damage->bad_records &&
        (!run->missing_frames || run->lost_records))
        return;
    g_autoptr(GString) text = g_string_new("The trace is damaged");
    if (damage->places)
        g_string_append_printf(text, "; %s in %s cannot be read",
                               format_bytes((double)damage->bytes).text,
                               format_count((double)damage->places, "place").text);
    if (damage->bad_records)
        g_string_append_printf(text, "; %s made no sense",
                               format_count((double)damage->bad_records, "record").text);
    if (damage->missing_chunks)
        g_string_append_printf(text, "; it lacks %s",
                               format_count(damage->missing_chunks, "chunk").text);
    if (run->missing_frames)
        g_string_append_printf(text, "; it lacks %s",
                               format_count(run->missing_frames, "frame").text);
    describe_gaps(text, run);
    report_add_finding(report,
                       (struct finding){"damaged", SEVERITY_CRITICAL, 0,
                                        "This report covers all the rest; counts may be too low."},
                       "%s.", text->str);
}

static void find_loss(struct run *run, cJSON *report)
{
    if (run->lost_records)
        report_add_finding(
            report,
            (struct finding){"lost_records", SEVERITY_CRITICAL, 0,
                             "Counts may be too low; record to a faster disk."},
            "%s, %s among them, came faster than they could be written and were lost.",
            format_count(run->lost_records, "record").text,
            format_count(run->missing_frames, "frame").text);
}

static const char *last_frame(struct run *run)
{
    if (!run->window_count)
        return "before its first frame";
    const struct window *window = run->windows[0];
    return trace_printf(&run->trace, "after frame %.0f",
                        (double)window->frames[window->frame_count - 1].number);
}

/* Where any app spends its time, and so where Ctrl-C is likely to find it. */
static bool is_routine_wait(const char *call)
{
    return strstr(call, "SwapBuffers") || strstr(call, "Finish") || strstr(call, "Wait");
}

static void find_death(struct run *run, cJSON *report)
{
    bool suspect = false;
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    g_autoptr(GString) calls = g_string_new("");
    for (size_t i = 0, named = 0; i < count && named < MOST_EVENTS; i++) {
        if (events[i].kind != EVENT_DIED_IN_CALL)
            continue;
        const char *thread = run_thread_name(run, events[i].id);
        suspect |= !is_routine_wait(events[i].text.data);
        g_string_append_printf(calls, "%s%s", named++ ? " and " : "",
                               trace_text(&run->trace, events[i].text));
        if (thread)
            g_string_append_printf(calls, " on thread '%s'", thread);
    }
    report_add_finding(
        report,
        (struct finding){.id = "died", .severity = suspect ? SEVERITY_CRITICAL : SEVERITY_NOTE},
        "The app was killed, crashed or skipped its exit handlers %s, %s%s; every "
        "frame that it finished was recovered.",
        last_frame(run), calls->len ? "in " : "outside GL", calls->str);
}

static void find_early_end(struct run *run, cJSON *report)
{
    if (run->end && run->end->how == END_DIED)
        find_death(run, report);
    else if (run->end && run->end->how == END_DISK_CAP)
        report_add_finding(report,
                           (struct finding){"disk_cap", SEVERITY_CRITICAL, 0,
                                            "Raise max_disk_mb (GPUTRACE_MAX_DISK_MB)."},
                           "Recording stopped %s, at its limit of %s on disk.", last_frame(run),
                           format_bytes((double)run->options.max_disk_mb * (1 << 20)).text);
    else if (run->trace.live)
        report_add_finding(report, (struct finding){.id = "running", .severity = SEVERITY_NOTE},
                           "The app is still running; this report stops %s.", last_frame(run));
    else if (!run->end || run->trace.damage.cut)
        report_add_finding(
            report, (struct finding){.id = "cut", .severity = SEVERITY_CRITICAL},
            "The trace is cut off %s, so its end is missing: it was copied too soon, "
            "or the app or its disk failed.",
            last_frame(run));
}

static void find_limits(struct run *run, cJSON *report)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    for (size_t i = 0, named = 0; i < count && named < MOST_EVENTS; i++)
        if (events[i].kind == EVENT_LIMIT && ++named)
            report_add_finding(
                report, (struct finding){.id = "limit", .severity = SEVERITY_WARNING},
                "The recorder reached a limit: %s.", trace_text(&run->trace, events[i].text));
}

static void find(struct run *run, cJSON *report)
{
    find_damage(run, report);
    find_loss(run, report);
    find_early_end(run, report);
    find_limits(run, report);
}

FINDER(find)
