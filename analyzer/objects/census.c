#include "analyzer/objects/census.h"

#include "analyzer/windows/lives.h"

const char *object_kind_name(int64_t kind)
{
    static const char *const names[OBJECT_KIND_COUNT] = {
        "texture", "buffer",  "renderbuffer", "framebuffer",     "program",
        "shader",  "sampler", "pipeline",     "assembly program"};
    return (uint64_t)kind < OBJECT_KIND_COUNT ? names[kind] : "object";
}

struct stock stock_of(const struct record_object_site *row)
{
    if (!row)
        return (struct stock){};
    double created = measured_or_zero(row->created), deleted = measured_or_zero(row->deleted);
    return (struct stock){fmax(created - deleted, 0), measured_or_zero(row->live_bytes), created,
                          deleted};
}

void census_init(struct census *census, struct run *run)
{
    size_t count;
    const struct record_object_site *rows = RECORDS(&run->trace, object_site, &count);
    *census = (struct census){.sites = g_hash_table_new(nullptr, nullptr),
                              .next = rows,
                              .end = count ? rows + count : rows};
}

void census_finish(struct census *census)
{
    g_hash_table_unref(census->sites);
}

static void add_stock(struct stock *to, struct stock more, double sign)
{
    to->live += sign * more.live;
    to->bytes += sign * more.bytes;
    to->created += sign * more.created;
    to->deleted += sign * more.deleted;
}

static void count_row(struct census *census, const struct record_object_site *row, double sign)
{
    if (!row || (uint64_t)row->kind >= OBJECT_KIND_COUNT)
        return;
    add_stock(&census->kinds[row->kind], stock_of(row), sign);
    add_stock(&census->all, stock_of(row), sign);
}

static void take(struct census *census, const struct record_object_site *row)
{
    count_row(census, g_hash_table_lookup(census->sites, (void *)row->site), -1);
    count_row(census, row, 1);
    g_hash_table_insert(census->sites, (void *)row->site, (void *)row);
}

const struct record_object_site *census_step(struct census *census, double time_us)
{
    if (census->next == census->end || (double)census->next->time_us > time_us)
        return nullptr;
    take(census, census->next);
    return census->next++;
}

bool census_step_moment(struct census *census)
{
    if (census->next == census->end)
        return false;
    census_advance(census, (double)census->next->time_us);
    return true;
}

void census_advance(struct census *census, double time_us)
{
    while (census_step(census, time_us))
        continue;
}

void census_advance_to_last_frame(struct census *census, const struct run *run)
{
    double end_us = last_frame_end_us(run);
    census_advance(census, end_us);
    /* Rows lag, so the last changes show only in later ones. */
    for (; census->next != census->end; census->next++) {
        const struct record_object_site *row = census->next;
        struct stock known = stock_of(g_hash_table_lookup(census->sites, (void *)row->site));
        struct stock later = stock_of(row);
        bool shrank_in_time = row->shrunk_after_us >= 0 && (double)row->shrunk_after_us < end_us;
        if (shrank_in_time || (later.live >= known.live && later.bytes >= known.bytes))
            take(census, row);
    }
}
