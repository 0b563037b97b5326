#include "shim/gl/sites.h"

#include "shim/base/map.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"

#define RECORD_PERIOD_NS (190 * MILLISECOND)

struct site {
    struct record_object_site totals;
    bool changed;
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
        return NULL;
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
    return NULL;
}

void site_count(struct site *site, int created, int deleted, int64_t bytes)
{
    if (!site)
        return;
    HOLD(&sites.lock);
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
        sites.changed->changed = false;
        sites.changed->totals.time_us = trace_time_us(now_ns);
        record(RECORD_object_site, &sites.changed->totals);
    }
}
