/* GL objects by kind and by call site, and their number over time. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/objects/census.h"
#include "analyzer/objects/origin.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"

enum { SERIES_POINTS = 200, MOST_SITES = 50, PRINTED_SITES = 5 };

static void add_series(cJSON *series, struct run *run)
{
    cJSON *times = json_add_array(series, "time_ms"), *live = json_add_array(series, "live"),
          *bytes = json_add_array(series, "bytes");
    struct census census;
    census_init(&census, run);
    for (int point = 1; run->window_count && point <= SERIES_POINTS; point++) {
        double time_us = last_frame_end_us(run) * point / SERIES_POINTS;
        const struct record_object_site *before = census.next;
        census_advance(&census, time_us);
        if (point == SERIES_POINTS)
            census_advance_to_last_frame(&census, run);
        else if (census.next == before)
            continue;
        json_add_ms(times, nullptr, time_us);
        json_add_number(live, nullptr, census.all.live);
        json_add_number(bytes, nullptr, census.all.bytes);
    }
    census_finish(&census);
}

static cJSON *add_entry(cJSON *list, int64_t kind, struct stock at_end, struct stock ever)
{
    cJSON *entry = json_add_object(list, nullptr);
    json_add_string(entry, "kind", object_kind_name(kind));
    json_add_number(entry, "live", at_end.live);
    /* The other kinds hold memory too, of a size that only the driver knows. */
    json_add_number(entry, "bytes", kind <= OBJECT_RENDERBUFFER ? at_end.bytes : NAN);
    json_add_number(entry, "created", ever.created);
    json_add_number(entry, "deleted", fmax(ever.created - at_end.live, 0));
    return entry;
}

static void add_kinds(cJSON *list, const struct census *at_end, struct census *ever)
{
    struct stock peaks[OBJECT_KIND_COUNT] = {};
    do {
        for (int kind = 0; kind <= OBJECT_PROGRAM; kind++) {
            peaks[kind].live = fmax(peaks[kind].live, ever->kinds[kind].live);
            peaks[kind].bytes = fmax(peaks[kind].bytes, ever->kinds[kind].bytes);
        }
    } while (census_step_moment(ever));
    for (int kind = 0; kind <= OBJECT_PROGRAM; kind++) {
        cJSON *entry = add_entry(list, kind, at_end->kinds[kind], ever->kinds[kind]);
        json_add_number(entry, "peak", fmax(peaks[kind].live, at_end->kinds[kind].live));
        json_add_number(
            entry, "peak_bytes",
            kind <= OBJECT_RENDERBUFFER ? fmax(peaks[kind].bytes, at_end->kinds[kind].bytes) : NAN);
    }
}

static int largest_first(const void *first, const void *second)
{
    const struct record_object_site *a = first, *b = second;
    if (a->live_bytes != b->live_bytes)
        return a->live_bytes < b->live_bytes ? 1 : -1;
    if (a->created != b->created)
        return a->created < b->created ? 1 : -1;
    return (a->site > b->site) - (a->site < b->site);
}

static void add_sites(cJSON *list, struct run *run, const struct census *at_end,
                      const struct census *ever)
{
    g_autoptr(GList) rows = g_list_sort(g_hash_table_get_values(at_end->sites), largest_first);
    int count = 0;
    for (GList *link = rows; link && count++ < MOST_SITES; link = link->next) {
        const struct record_object_site *row = link->data;
        cJSON *entry = add_entry(list, row->kind, stock_of(row),
                                 stock_of(g_hash_table_lookup(ever->sites, (void *)row->site)));
        origin_add_json(entry, run, row->stack);
    }
}

static void build(struct run *run, cJSON *report)
{
    /* A snapshot knows only of the sites that changed within it. */
    if (run->snapshot) {
        cJSON_AddNullToObject(report, "objects");
        return;
    }
    cJSON *objects = json_add_object(report, "objects");
    struct census at_end, ever;
    census_init(&at_end, run);
    census_init(&ever, run);
    census_advance_to_last_frame(&at_end, run);
    json_add_number(objects, "live", at_end.all.live);
    json_add_number(objects, "bytes", at_end.all.bytes);
    add_kinds(json_add_array(objects, "kinds"), &at_end, &ever);
    add_sites(json_add_array(objects, "sites"), run, &at_end, &ever);
    add_series(json_add_object(objects, "series"), run);
    census_finish(&at_end);
    census_finish(&ever);
}

static void print_kinds(const cJSON *kinds, FILE *out)
{
    struct table *table = table_create("Kind|>Live|>Size|>Peak|>Peak size|>Created");
    JSON_EACH (kind, kinds) {
        if (!json_number(kind, "created"))
            continue;
        table_cell(table, "%ss", json_text(kind, "kind"));
        table_number(table, json_number(kind, "live"), 0);
        table_cell(table, "%s", format_bytes(json_number(kind, "bytes")).text);
        table_number(table, json_number(kind, "peak"), 0);
        table_cell(table, "%s", format_bytes(json_number(kind, "peak_bytes")).text);
        table_number(table, json_number(kind, "created"), 0);
    }
    table_print(table, out);
}

static void print_sites(const cJSON *sites, FILE *out)
{
    struct table *table = table_create("Largest|>Size|Made at");
    int count = 0;
    JSON_EACH (site, sites) {
        if (count++ == PRINTED_SITES || !(json_number(site, "bytes") > 0))
            break;
        g_autofree char *origin = origin_of(site);
        table_cell(table, "%s",
                   format_count(json_number(site, "live"), json_text(site, "kind")).text);
        table_cell(table, "%s", format_bytes(json_number(site, "bytes")).text);
        table_cell(table, "%s", origin);
    }
    fputc('\n', out);
    table_print(table, out);
}

static void print(const cJSON *report, FILE *out)
{
    const cJSON *objects = json_get(report, "objects");
    if (!cJSON_GetArraySize(json_get(objects, "sites")))
        return;
    print_heading(out, "Objects at the last frame: %s, about %s",
                  format_number(json_number(objects, "live"), 0).text,
                  format_bytes(json_number(objects, "bytes")).text);
    print_kinds(json_get(objects, "kinds"), out);
    if (json_number(objects, "bytes") > 0)
        print_sites(json_get(objects, "sites"), out);
}

SECTION(.order = 100, .build = build, .print = print)
