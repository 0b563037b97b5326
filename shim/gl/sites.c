#include "shim/gl/sites.h"

#include "shim/base/map.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"

static constexpr int64_t RECORD_PERIOD_NS = 190 * MILLISECOND;

struct site {
    struct record_object_site totals;
    int64_t recorded_created, most_recorded_live, most_recorded_bytes;
    bool changed, peak_recorded; /* in this period */
    struct site *next_changed;
};

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map by_stack;
    struct site *changed;
    int64_t recorded_ns;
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
    if (map_put(&sites.by_stack, key, site))
        return site;
    free(site);
    return nullptr;
}

static void record_site(struct site *site)
{
    struct record_object_site *totals = &site->totals;
    totals->time_us = trace_time_us(clock_now());
    record(RECORD_object_site, totals);
    site->recorded_created = totals->created;
    site->most_recorded_live = MAX(site->most_recorded_live, totals->created - totals->deleted);
    site->most_recorded_bytes = MAX(site->most_recorded_bytes, totals->live_bytes);
}

/* Else a cleanup at exit would hide what was alive just before it. */
static void record_peak(struct site *site)
{
    const struct record_object_site *totals = &site->totals;
    if (site->peak_recorded || (totals->created - totals->deleted <= site->most_recorded_live &&
                                totals->live_bytes <= site->most_recorded_bytes))
        return;
    site->peak_recorded = true;
    record_site(site);
}

void site_count(struct site *site, int created, int deleted, int64_t bytes)
{
    if (!site)
        return;
    HOLD(&sites.lock);
    if (deleted)
        record_peak(site);
    /* Steps of an eighth show the trend in a run too short for many periods. */
    if (created && site->totals.created >= site->recorded_created * 9 / 8 + 8)
        record_site(site);
    site->totals.created += created;
    site->totals.deleted += deleted;
    site->totals.live_bytes += bytes;
    if (!site->changed) {
        site->changed = true;
        site->next_changed = sites.changed;
        sites.changed = site;
    }
}

void sites_record(bool exiting)
{
    int64_t now_ns = clock_now();
    if (!exiting && now_ns - sites.recorded_ns < RECORD_PERIOD_NS)
        return;
    sites.recorded_ns = now_ns;
    HOLD(&sites.lock);
    for (; sites.changed; sites.changed = sites.changed->next_changed) {
        sites.changed->changed = sites.changed->peak_recorded = false;
        record_site(sites.changed);
    }
}
