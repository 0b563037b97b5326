/* A lost context: where the GPU had got to, and whether the app came back. */
#include "analyzer/common/text.h"
#include "analyzer/passes/names.h"
#include "analyzer/report.h"
#include "analyzer/windows/contexts.h"
#include "analyzer/windows/lives.h"

enum { MOST_FINDINGS = 3 };

static const char *advice_for(struct text sign)
{
    if (text_is(sign, "GL_INNOCENT_CONTEXT_RESET"))
        return "Another context or program caused the reset; the app need only rebuild its own.";
    return "Look in the work after that pass for an endless loop, an access out of bounds or a "
           "very long draw; the kernel's log may say more.";
}

static void describe_sequel(GString *text, struct run *run, const struct record_event *loss)
{
    size_t count;
    const struct record_context *contexts = RECORDS(&run->trace, context, &count);
    for (size_t i = 0; i < count; i++) {
        if (contexts[i].time_us >= loss->time_us && context_use(run, contexts[i].id)) {
            g_string_append_printf(
                text, "; the app went on with context %.0f after %s", (double)contexts[i].id,
                format_ms(((double)contexts[i].time_us - (double)loss->time_us) / 1e3).text);
            return;
        }
    }
    if (!run->snapshot && run->end)
        g_string_append(text, "; the app finished no frame on a new one");
}

static void add(struct run *run, cJSON *report, const struct record_event *loss)
{
    const char *pass = loss->value > 0 ? pass_name(run, loss->value) : nullptr;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "Context %.0f was lost%s (%s)", (double)loss->id,
                    frame_phrase(run, loss->window, (double)loss->time_us),
                    trace_text(&run->trace, loss->text));
    if (pass)
        g_string_append_printf(text, "; the last pass seen to finish was '%s'", pass);
    describe_sequel(text, run, loss);
    cJSON *finding = report_add_finding(
        report, (struct finding){"context_lost", SEVERITY_CRITICAL, 0, advice_for(loss->text)},
        "%s.", text->str);
    json_add_number(finding, "context", measured(loss->id));
    json_add_string(finding, "pass", pass);
}

static void find(struct run *run, cJSON *report)
{
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    struct record_event losses[MOST_FINDINGS];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind != EVENT_CONTEXT_LOST)
            continue;
        size_t known = 0;
        while (known < found && losses[known].id != events[i].id)
            known++;
        if (known < found)
            losses[known].text = events[i].text; /* the reset status, which the app read later */
        else if (found < MOST_FINDINGS)
            losses[found++] = events[i];
    }
    for (size_t i = 0; i < found; i++)
        add(run, report, &losses[i]);
}

FINDER(find)
