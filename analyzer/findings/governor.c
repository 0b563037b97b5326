/* What the governor did, so that nobody takes it for the app's doing. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"

enum { MOST_NAMED = 3 };
enum topic { SKIPS, EXEMPTIONS, LATE_EXEMPTIONS, WAITS, TOPICS };

struct actions {
    double waits, waited_us, longest_period, guards;
    bool guarded;
    const struct record_event *exemption;
};

struct account {
    struct run *run;
    cJSON *report;
    int named[TOPICS];
};

static void count_action(struct actions *actions, const struct record_event *event)
{
    if (event->id == GOVERNOR_BACKPRESSURE) {
        actions->waits++;
        actions->waited_us += measured_or_zero(event->value);
    } else if (event->id == GOVERNOR_PRIORITY) {
        actions->longest_period = fmax(actions->longest_period, measured_or_zero(event->value));
    } else if (event->id == GOVERNOR_GUARD) {
        actions->guarded = event->value > 0;
        actions->guards += actions->guarded;
    } else if (event->id == GOVERNOR_EXEMPT && (!actions->exemption || event->value > 0)) {
        actions->exemption = event;
    }
}

/* nullptr once enough windows have been named on this topic. */
static cJSON *add(struct account *account, enum topic topic, struct finding finding,
                  const struct window *window, const char *text)
{
    if (++account->named[topic] > MOST_NAMED)
        return nullptr;
    cJSON *added = report_add_finding(account->report, finding, "%s", text);
    json_add_number(added, "window", (double)window->id);
    return added;
}

static void tell_skips(struct account *account, const struct window *window,
                       const struct actions *actions)
{
    double skipped = 0, longest_us = 0, shown_us = frame_start_us(window->frames);
    for (const struct frame *frame = window->frames; frame < window->frames + window->frame_count;
         frame++) {
        longest_us = fmax(longest_us, frame->number ? (double)frame->end_us - shown_us : 0);
        if (frame->flags & FRAME_GOVERNED)
            skipped++;
        else
            shown_us = (double)frame->end_us;
    }
    if (!skipped)
        return;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "The governor left out %s of %s of %s, and showed it at least every %s",
                    format_number(skipped, 0).text,
                    format_count((double)window->frame_count, "frame").text,
                    window_name(account->run, window->id), format_ms(longest_us / 1e3).text);
    if (actions->longest_period > 1)
        g_string_append(text, "; it gave way to a window of higher priority");
    if (actions->guards)
        g_string_append_printf(text, "; the guard halved its rate %s%s",
                               actions->guards > 1 ? format_count(actions->guards, "time").text
                                                   : "once",
                               actions->guarded ? "" : ", and restored it");
    g_string_append_c(text, '.');
    cJSON *finding = add(account, SKIPS,
                         (struct finding){"governor_skipped", SEVERITY_NOTE, 0,
                                          "Its frames, FPS and GPU times include those left out."},
                         window, text->str);
    if (finding)
        json_add_ms(finding, "longest_gap_ms", longest_us);
}

static void tell_exemption(struct account *account, const struct window *window,
                           const struct record_event *event)
{
    struct run *run = account->run;
    const char *why = trace_text(&run->trace, event->text);
    if (event->value > 0)
        add(account, LATE_EXEMPTIONS,
            (struct finding){"governor_too_late", SEVERITY_WARNING, 0,
                             "The app may have seen an older picture in that one frame; give this "
                             "window high priority and leave the guard off."},
            window,
            trace_printf(&run->trace,
                         "The governor had left out part of a frame of %s when it learnt that %s; "
                         "it left out no "
                         "more.",
                         window_name(run, window->id), why));
    else
        add(account, EXEMPTIONS, (struct finding){.id = "governor_exempt"}, window,
            trace_printf(&run->trace, "The governor could not hold back %s, because %s.",
                         window_name(run, window->id), why));
}

static void tell(struct account *account, const struct window *window,
                 const struct actions *actions)
{
    tell_skips(account, window, actions);
    if (actions->exemption)
        tell_exemption(account, window, actions->exemption);
    if (actions->waits)
        add(account, WAITS, (struct finding){.id = "governor_waited"}, window,
            trace_printf(&account->run->trace,
                         "The governor made %s wait for the GPU after %s, for %s in all.",
                         window_name(account->run, window->id),
                         format_count(actions->waits, "swap").text,
                         format_ms(actions->waited_us / 1e3).text));
}

static void tell_remainder(const struct account *account)
{
    int unnamed = 0, all = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(account->named); i++) {
        unnamed = MAX(unnamed, account->named[i] - MOST_NAMED);
        all += account->named[i];
    }
    if (unnamed)
        report_add_finding(account->report, (struct finding){.id = "governor_more"},
                           "The governor dealt likewise with %s.",
                           format_count(unnamed, "other window").text);
    else if (!all && !account->run->snapshot)
        report_add_finding(
            account->report,
            (struct finding){"governor_idle", SEVERITY_NOTE, 0,
                             "It acts only under load, judged by target_fps; priority takes a "
                             "window's number or its whole title."},
            "The governor was on, and never acted.");
}

static void find(struct run *run, cJSON *report)
{
    const struct options *options = &run->options;
    if (!options->guard && !options->priority.count && !options->max_frames_in_flight)
        return;
    size_t count;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    g_autoptr(GHashTable) by_window = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    for (size_t i = 0; i < run->window_count; i++)
        g_hash_table_insert(by_window, (void *)run->windows[i]->id, g_new0(struct actions, 1));
    for (size_t i = 0; i < count; i++) {
        struct actions *actions = g_hash_table_lookup(by_window, (void *)events[i].window);
        if (actions && events[i].kind == EVENT_GOVERNOR)
            count_action(actions, &events[i]);
    }
    struct account account = {.run = run, .report = report};
    for (size_t i = 0; i < run->window_count; i++)
        tell(&account, run->windows[i],
             g_hash_table_lookup(by_window, (void *)run->windows[i]->id));
    tell_remainder(&account);
}

FINDER(find)
