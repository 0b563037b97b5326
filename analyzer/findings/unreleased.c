/* Contexts and windows that pile up. Those still in use at exit are nobody's fault. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/windows/contexts.h"
#include "analyzer/windows/lives.h"

enum { FEWEST = 5 };

/* Those that were last used before the newest one was made, and were held to the end. */
struct pile {
    GHashTable *releases;
    double end_us, newest_us;
    double count, first_us, last_us; /* of making */
};

static struct pile pile_of(struct run *run, GHashTable *releases)
{
    return (struct pile){releases, last_frame_end_us(run), .first_us = INFINITY};
}

static void consider(struct pile *pile, int64_t id, double made_us, double used_us)
{
    const struct record_event *release = g_hash_table_lookup(pile->releases, (void *)id);
    if ((release && (double)release->time_us <= pile->end_us) || used_us >= pile->newest_us)
        return;
    pile->count++;
    pile->first_us = fmin(pile->first_us, made_us);
    pile->last_us = fmax(pile->last_us, made_us);
}

static void judge(cJSON *report, const struct pile *pile, struct finding finding, const char *noun,
                  size_t made)
{
    /* A pool that is made in one go, and then lies idle, is no leak. */
    if (pile->count < FEWEST || pile->last_us - pile->first_us < pile->end_us / 3)
        return;
    cJSON *added = report_add_finding(
        report, finding,
        "Of %s, %s fell out of use and were never released, while the app went on making new ones.",
        format_count((double)made, noun).text, format_number(pile->count, 0).text);
    json_add_number(added, "count", pile->count);
}

static void find_contexts(struct run *run, cJSON *report)
{
    size_t count;
    const struct record_context *contexts = RECORDS(&run->trace, context, &count);
    g_autoptr(GHashTable) releases = releases_of(run, EVENT_CONTEXT_RELEASED);
    struct pile pile = pile_of(run, releases);
    for (size_t i = 0; i < count; i++)
        pile.newest_us = fmax(pile.newest_us, (double)contexts[i].time_us);
    for (size_t i = 0; i < count; i++) {
        const struct context_use *use = context_use(run, contexts[i].id);
        double made_us = (double)contexts[i].time_us;
        consider(&pile, contexts[i].id, made_us, use ? use->last_us : made_us);
    }
    judge(report, &pile,
          (struct finding){"contexts_never_released", SEVERITY_WARNING, 0,
                           "Call glXDestroyContext or eglDestroyContext, once it is no longer "
                           "current: each holds megabytes."},
          "context", count);
}

static void find_windows(struct run *run, cJSON *report)
{
    g_autoptr(GHashTable) releases = releases_of(run, EVENT_WINDOW_RELEASED);
    struct pile pile = pile_of(run, releases);
    for (size_t i = 0; i < run->window_count; i++)
        pile.newest_us = fmax(pile.newest_us, (double)run->windows[i]->frames->end_us);
    for (size_t i = 0; i < run->window_count; i++) {
        const struct window *window = run->windows[i];
        consider(&pile, window->id, (double)window->frames->end_us,
                 (double)window->frames[window->frame_count - 1].end_us);
    }
    judge(report, &pile,
          (struct finding){"windows_never_released", SEVERITY_WARNING, 0,
                           "If they are closed, destroy their surfaces: each holds its buffers."},
          "window", run->window_count);
}

static void find(struct run *run, cJSON *report)
{
    if (run->snapshot || !run->window_count)
        return;
    find_contexts(run, report);
    find_windows(run, report);
}

FINDER(find)
