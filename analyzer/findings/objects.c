/* Objects that pile up, and objects that are made and deleted in every frame. */
#include "analyzer/common/text.h"
#include "analyzer/objects/census.h"
#include "analyzer/objects/origin.h"
#include "analyzer/objects/trend.h"

enum { FEWEST_LEAKED = 16, FEWEST_CHURN_FRAMES = 30, FEWEST_CHURN_STEPS = 4, MOST_FINDINGS = 3 };
static constexpr double LEAST_LEAKED_BYTES = 32 << 20;
static constexpr double GRAVE_BYTES_A_MINUTE = 64 << 20;
static constexpr double LEAST_CHURN = 0.5;       /* a frame */
static constexpr double LEAST_CHURN_SHARE = 0.1; /* of all frames */
/* One fresh buffer a frame is a usual way to stream vertices. */
static constexpr double LEAST_BUFFER_CHURN = 1.5;

struct site {
    const struct record_object_site *last;
    GArray *live, *bytes; /* struct level */
    struct trend leak;
    double churned, churn_frames, churn_steps;
};

struct search {
    struct run *run;
    cJSON *report;
    const struct window *clock;
    GHashTable *sites;
    struct site kinds[OBJECT_KIND_COUNT]; /* all sites together */
};

static void site_init(struct site *site)
{
    *site = (struct site){.live = g_array_new(false, false, sizeof(struct level)),
                          .bytes = g_array_new(false, false, sizeof(struct level))};
}

static void site_finish(struct site *site)
{
    g_array_unref(site->live);
    g_array_unref(site->bytes);
}

static void add_levels(struct site *site, double time_us, struct stock stock)
{
    g_array_append_val(site->live, ((struct level){time_us, stock.live}));
    g_array_append_val(site->bytes, ((struct level){time_us, stock.bytes}));
}

static void add_churn(struct site *site, const struct window *clock,
                      const struct record_object_site *row)
{
    size_t from = window_index_at(clock, (double)site->last->time_us);
    double frames = (double)(window_index_at(clock, (double)row->time_us) - from);
    struct stock before = stock_of(site->last), now = stock_of(row);
    double churned = fmin(now.created - before.created, now.deleted - before.deleted);
    /* Rows within one frame add to the count, and nothing to the frames. */
    if (from < clock->startup_frames || from == clock->frame_count || churned <= 0 ||
        churned < LEAST_CHURN * frames)
        return;
    site->churned += churned;
    site->churn_frames += frames;
    site->churn_steps += frames > 0;
}

static void read_rows(struct search *search)
{
    struct census census;
    census_init(&census, search->run);
    for (const struct record_object_site *row; (row = census_step(&census, INFINITY));) {
        if ((uint64_t)row->kind >= OBJECT_KIND_COUNT)
            continue;
        struct site *site = g_hash_table_lookup(search->sites, (void *)row->site);
        if (site) {
            add_churn(site, search->clock, row);
        } else {
            site_init(site = g_new(struct site, 1));
            g_hash_table_insert(search->sites, (void *)row->site, site);
        }
        site->last = row;
        add_levels(site, (double)row->time_us, stock_of(row));
        add_levels(&search->kinds[row->kind], (double)row->time_us, census.kinds[row->kind]);
    }
    census_finish(&census);
}

static double level_at(const GArray *levels, double time_us)
{
    size_t low = 0, high = levels->len;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (g_array_index(levels, struct level, middle).time_us > time_us)
            high = middle;
        else
            low = middle + 1;
    }
    return low ? g_array_index(levels, struct level, low - 1).value : 0;
}

static double change_during(const GArray *levels, const struct trend *trend)
{
    return level_at(levels, trend->from_us + trend->us) - level_at(levels, trend->from_us);
}

/* One site's objects may only be taking the place of another's, so the whole kind must grow. */
static struct trend leak_in(const struct search *search, const GArray *levels, const GArray *kind,
                            double least)
{
    struct trend trend = trend_find(search->clock, (struct level *)levels->data, levels->len);
    struct trend late = {.from_us = trend.from_us + trend.us / 2, .us = trend.us / 2};
    bool leaks =
        trend.growth >= least && change_during(kind, &late) >= change_during(levels, &late) / 2;
    return leaks ? trend : (struct trend){};
}

static void judge_leak(const struct search *search, struct site *site)
{
    const struct site *kind = &search->kinds[site->last->kind];
    site->leak = leak_in(search, site->live, kind->live, FEWEST_LEAKED);
    if (!site->leak.growth)
        site->leak = leak_in(search, site->bytes, kind->bytes, LEAST_LEAKED_BYTES);
}

static void judge_churn(const struct search *search, struct site *site)
{
    if (site->churn_steps < FEWEST_CHURN_STEPS ||
        site->churn_frames <
            fmax(FEWEST_CHURN_FRAMES, LEAST_CHURN_SHARE * (double)search->clock->frame_count) ||
        (site->last->kind == OBJECT_BUFFER &&
         site->churned < LEAST_BUFFER_CHURN * site->churn_frames))
        site->churned = 0;
}

static double leak_size(const struct site *site)
{
    return site->leak.growth ? site->leak.growth + fmax(change_during(site->bytes, &site->leak), 0)
                             : 0;
}

static double churn_size(const struct site *site)
{
    return site->churned;
}

static int worst_first(const void *a, const void *b, void *size_of)
{
    double (*size)(const struct site *) = (double (*)(const struct site *))size_of;
    const struct site *first = a, *second = b;
    if (size(first) != size(second))
        return size(first) < size(second) ? 1 : -1;
    return (first->last->site > second->last->site) - (first->last->site < second->last->site);
}

static char *describe_origin(const struct search *search, const struct site *site)
{
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    origin_add_json(entry, search->run, site->last->stack);
    return origin_of(entry);
}

static void add_details(cJSON *finding, const struct search *search, const struct site *site,
                        double per_frame)
{
    json_add_string(finding, "kind", object_kind_name(site->last->kind));
    json_add_number(finding, "per_frame", per_frame);
    origin_add_json(finding, search->run, site->last->stack);
}

static void report_leak(const struct search *search, const struct site *site)
{
    const struct trend *leak = &site->leak;
    double count = change_during(site->live, leak), bytes = change_during(site->bytes, leak);
    double bytes_a_minute = bytes / leak->us * 60e6;
    g_autofree char *origin = describe_origin(search, site);
    g_autoptr(GString) growth = g_string_new("");
    if (count > 0)
        g_string_printf(growth, "%s more", format_number(count, 0).text);
    if (bytes > 0)
        g_string_append_printf(growth, "%s%s", count > 0 ? " and " : "", format_bytes(bytes).text);
    g_string_append_printf(growth, " over %s", format_count(leak->frames, "frame").text);
    if (bytes > 0)
        g_string_append_printf(growth, ", or %s a minute", format_bytes(bytes_a_minute).text);
    cJSON *finding = report_add_finding(
        search->report,
        (struct finding){
            "object_leak",
            bytes_a_minute >= GRAVE_BYTES_A_MINUTE ? SEVERITY_PROBLEM : SEVERITY_WARNING, 0,
            "Delete them once they are no longer needed; if this is a cache, give it a limit."},
        "A leak of %ss made at %s: %s, and still growing at the end.",
        object_kind_name(site->last->kind), origin, growth->str);
    add_details(finding, search, site, count / leak->frames);
    json_add_number(finding, "bytes_per_minute", bytes_a_minute);
}

static void report_churn(const struct search *search, const struct site *site)
{
    double per_frame = site->churned / site->churn_frames;
    g_autofree char *origin = describe_origin(search, site);
    cJSON *finding = report_add_finding(
        search->report,
        (struct finding){"object_churn", SEVERITY_WARNING, 0,
                         "Keep them from one frame to the next, and refill them."},
        "Churn of %ss made at %s: %s a frame are created and deleted, for %s.",
        object_kind_name(site->last->kind), origin, format_number(per_frame, 1).text,
        format_count(site->churn_frames, "frame").text);
    add_details(finding, search, site, per_frame);
}

static void report_worst(const struct search *search, double size(const struct site *),
                         void report(const struct search *, const struct site *))
{
    g_autoptr(GList) sites =
        g_list_sort_with_data(g_hash_table_get_values(search->sites), worst_first, (void *)size);
    int count = 0;
    for (GList *link = sites; link && size(link->data) > 0 && count++ < MOST_FINDINGS;
         link = link->next)
        report(search, link->data);
}

static void destroy_site(void *site)
{
    site_finish(site);
    g_free(site);
}

static void find(struct run *run, cJSON *report)
{
    if (!run->window_count || run->snapshot)
        return;
    g_autoptr(GHashTable) sites = g_hash_table_new_full(nullptr, nullptr, nullptr, destroy_site);
    struct search search = {run, report, trend_clock(run), sites, {{0}}};
    for (int kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        site_init(&search.kinds[kind]);
    read_rows(&search);
    GHashTableIter each;
    g_hash_table_iter_init(&each, sites);
    for (void *site; g_hash_table_iter_next(&each, nullptr, &site);) {
        judge_leak(&search, site);
        judge_churn(&search, site);
    }
    report_worst(&search, leak_size, report_leak);
    report_worst(&search, churn_size, report_churn);
    for (int kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        site_finish(&search.kinds[kind]);
}

FINDER(find)
