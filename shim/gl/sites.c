#include "shim/gl/sites.h"

#include "shim/base/map.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"

static constexpr int64_t RECORD_PERIOD_NS = 190 * MILLISECOND;

struct site {
    struct record_object_site totals;
    /* As they were before the site first shrank after a frame, if no row has said so. */
    struct record_object_site before_shrinking;
    int64_t recorded_created, most_recorded_live, most_recorded_bytes;
    int64_t peak_period; /* the last in which a peak was recorded */
    bool changed;
    struct site *next_changed;
};

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map by_stack;
    struct site *changed;
    int64_t period, period_began_ns;
    _Atomic int64_t frame_end_us;
} sites;

struct site *site_here(enum object_kind kind)
{
    if (kind > OBJECT_PROGRAM)
        return nullptr;
    int64_t stack = stack_capture();
    uint64_t key = (uint64_t)stack * OBJECT_KIND_COUNT + kind + 1;
    HOLD(&sites.lock);
    struct site *site = map_get(&sites.by_stack, key);
    if (site || !(site = calloc(1, sizeof *site)))
        return site;
    site->totals = (struct record_object_site){
        .site = (int64_t)sites.by_stack.count + 1, .kind = kind, .stack = stack};
    site->peak_period = -1;
    if (map_put(&sites.by_stack, key, site))
        return site;
    free(site);
    return nullptr;
}

static void record_site(struct site *site, int64_t time_us)
{
    struct record_object_site *totals = &site->totals, *before = &site->before_shrinking;
    totals->time_us = before->time_us = time_us;
    /* With no frame since, the shrinking may be the cleanup at exit. */
    if (before->site && totals->shrunk_after_us == PEEK(sites.frame_end_us))
        record(RECORD_object_site, before);
    before->site = 0;
    record(RECORD_object_site, totals);
    site->recorded_created = totals->created;
    site->most_recorded_live = MAX(site->most_recorded_live, totals->created - totals->deleted);
    site->most_recorded_bytes = MAX(site->most_recorded_bytes, totals->live_bytes);
}

/* All together, so that their sum is one that the app really had. */
static void record_changed_sites(void)
{
    int64_t time_us = trace_time_us(clock_now());
    for (; sites.changed; sites.changed = sites.changed->next_changed) {
        sites.changed->changed = false;
        record_site(sites.changed, time_us);
    }
}

static void prepare_to_shrink(struct site *site)
{
    struct record_object_site *totals = &site->totals;
    if (site->peak_period != sites.period &&
        (totals->created - totals->deleted > site->most_recorded_live ||
         totals->live_bytes > site->most_recorded_bytes)) {
        site->peak_period = sites.period;
        record_changed_sites();
    }
    int64_t frame_end_us = PEEK(sites.frame_end_us);
    if (site->changed && totals->shrunk_after_us != frame_end_us)
        site->before_shrinking = *totals;
    totals->shrunk_after_us = frame_end_us;
}

void site_count(struct site *site, int created, int deleted, int64_t bytes)
{
    if (!site)
        return;
    HOLD(&sites.lock);
    if (deleted || bytes < 0)
        prepare_to_shrink(site);
    /* Steps of an eighth show the trend in a run too short for many periods. */
    if (created && site->totals.created >= site->recorded_created * 9 / 8 + 8)
        record_changed_sites();
    site->totals.created += created;
    site->totals.deleted += deleted;
    site->totals.live_bytes += bytes;
    if (!site->changed) {
        site->changed = true;
        site->next_changed = sites.changed;
        sites.changed = site;
    }
}

void sites_frame_ended(int64_t end_us)
{
    POKE(sites.frame_end_us, end_us);
}

void sites_record(bool exiting)
{
    int64_t now_ns = clock_now();
    if (!exiting && now_ns - sites.period_began_ns < RECORD_PERIOD_NS)
        return;
    sites.period_began_ns = now_ns;
    HOLD(&sites.lock);
    sites.period++;
    record_changed_sites();
}
