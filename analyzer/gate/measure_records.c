/* The figures that come from timed records: compiles, sync calls, objects and machine speed. */
#include "analyzer/gate/measure.h"
#include "analyzer/objects/census.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

/* The recorder reports a call site's objects at most four times a second. */
static constexpr double OBJECT_LAG_US = 300e3;
static constexpr double MOST_LOAD = 0.9;

/* nullptr unless that moment is in a scene that is measured. */
static struct tally *tally_at(const struct measurement *measurement, int64_t time_us,
                              int64_t thread)
{
    const struct window *window = nullptr;
    const struct frame *frame = run_frame_at(measurement->run, time_us, thread, &window);
    struct tally *tally = tally_of(measurement, window, frame);
    return tally && tally->frames->len ? tally : nullptr;
}

static void add_call_site(const struct measurement *measurement, struct share *share, int64_t stack)
{
    struct run *run = measurement->run;
    const char *site = share && measurement->with_details ? stack_call_site(run, stack) : nullptr;
    if (site)
        share->detail = g_intern_string(trace_printf(&run->trace, "from %s", site));
}

static bool makes_program(const struct record_build *build)
{
    return build->step == BUILD_LINK || build->step == BUILD_BINARY ||
           build->step == BUILD_ASSEMBLY;
}

void measure_compiles(const struct measurement *measurement)
{
    struct run *run = measurement->run;
    for (size_t i = 0; i < measurement->tallies->len; i++) {
        struct tally *tally = measurement->tallies->pdata[i];
        tally->figures->values[METRIC_COMPILES] = tally->frames->len ? 0 : NAN;
    }
    size_t count;
    const struct record_build *builds = RECORDS(&run->trace, build, &count);
    for (const struct record_build *build = builds; build < builds + count; build++) {
        if (build->step != BUILD_COMPILE && !makes_program(build))
            continue;
        struct tally *tally = tally_at(measurement, build->time_us, build->thread);
        if (!tally)
            continue;
        tally->figures->values[METRIC_COMPILES]++;
        if (measurement->with_shares && makes_program(build))
            share_add(tally->figures, METRIC_COMPILES, "shader", program_title(run, build->hash),
                      1);
    }
}

/* By kind and not by call site, because lines move from one build to the next. */
static void add_object_shares(const struct measurement *measurement, struct figures *figures,
                              const struct census *census)
{
    const struct record_object_site *row;
    GHashTableIter each;
    g_hash_table_iter_init(&each, census->sites);
    while (g_hash_table_iter_next(&each, nullptr, (void **)&row)) {
        const char *name =
            trace_printf(&measurement->run->trace, "%ss", object_kind_name(row->kind));
        struct stock stock = stock_of(row);
        add_call_site(measurement,
                      share_add(figures, METRIC_LIVE_OBJECTS, "objects", name, stock.live),
                      row->stack);
        add_call_site(measurement,
                      share_add(figures, METRIC_LIVE_BYTES, "objects", name, stock.bytes),
                      row->stack);
    }
}

struct swing {
    struct stock low, high;
};

static void widen(struct swing *swing, struct stock now)
{
    swing->low = (struct stock){.live = fmin(swing->low.live, now.live),
                                .bytes = fmin(swing->low.bytes, now.bytes)};
    swing->high = (struct stock){.live = fmax(swing->high.live, now.live),
                                 .bytes = fmax(swing->high.bytes, now.bytes)};
}

/* Objects belong to the process, so only the first window's scenes count them. A count may be late,
 * or catch objects that live for part of a frame, so its swing around that time is noted too. */
void measure_objects(const struct measurement *measurement, struct tally *tally)
{
    if (tally->window != measurement->run->windows[0])
        return;
    double end_us = (double)tally_frame(tally, tally->frames->len - 1)->end_us;
    const struct frame *middle = tally_frame(tally, tally->frames->len / 2);
    struct figures *figures = tally->figures;
    struct census census;
    census_init(&census, measurement->run);
    census_advance(&census, fmax((double)middle->end_us, end_us - 2 * OBJECT_LAG_US));
    struct swing swing = {census.all, census.all};
    while (census_step(&census, end_us))
        widen(&swing, census.all);
    if (g_hash_table_size(census.sites)) {
        figures->values[METRIC_LIVE_OBJECTS] = census.all.live;
        figures->values[METRIC_LIVE_BYTES] = census.all.bytes;
        figures->slack_below[METRIC_LIVE_OBJECTS] = census.all.live - swing.low.live;
        figures->slack_below[METRIC_LIVE_BYTES] = census.all.bytes - swing.low.bytes;
        if (measurement->with_shares)
            add_object_shares(measurement, figures, &census);
        while (census_step(&census, end_us + OBJECT_LAG_US))
            widen(&swing, census.all);
        figures->slack_above[METRIC_LIVE_OBJECTS] =
            swing.high.live - figures->values[METRIC_LIVE_OBJECTS];
        figures->slack_above[METRIC_LIVE_BYTES] =
            swing.high.bytes - figures->values[METRIC_LIVE_BYTES];
    }
    census_finish(&census);
}

/* Only calls that took a millisecond are recorded by name, so these shares are for naming alone. */
static void take_slow_call(void *user, enum record_type type, const union record *record)
{
    const struct measurement *measurement = user;
    const struct record_slow_call *call = &record->slow_call;
    if (type != RECORD_slow_call || call->call_class != CLASS_SYNC)
        return;
    struct run *run = measurement->run;
    struct tally *tally = tally_at(measurement, call->time_us, call->thread);
    if (tally)
        add_call_site(measurement,
                      share_add(tally->figures, METRIC_SYNC_CALLS, "call",
                                trace_text(&run->trace, call->call), 1),
                      call->stack);
}

void measure_sync_calls(struct measurement *measurement)
{
    if (measurement->with_shares)
        trace_visit(&measurement->run->trace, RECORD_BIT(slow_call), take_slow_call, measurement);
}

/* How much longer work takes in the share of the machine that other processes left free. */
static double other_load(const struct record_machine *rows, size_t count, double cores)
{
    const struct record_machine *first = nullptr, *last = nullptr;
    for (const struct record_machine *row = rows; row < rows + count; row++) {
        if (row->others_us >= 0) {
            first = first ? first : row;
            last = row;
        }
    }
    if (!first || first == last)
        return NAN;
    double load = (measured(last->others_us) - measured(first->others_us)) /
                  (measured(last->time_us) - measured(first->time_us)) / cores;
    return isfinite(load) ? 1 / (1 - CLAMP(load, 0, MOST_LOAD)) : NAN;
}

/* Over the whole run: a short scene has too few samples of its own. */
void measure_machine(const struct measurement *measurement)
{
    size_t count;
    const struct record_machine *rows = RECORDS(&measurement->run->trace, machine, &count);
    g_autofree double *serial = g_new(double, count + 1), *parallel = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++) {
        serial[i] = measured(rows[i].serial_ns);
        parallel[i] = measured(rows[i].parallel_ns);
    }
    double clock = stats_median(serial, count), shared_core = stats_median(parallel, count);
    double load = other_load(rows, count, measured(measurement->run->process.cores));
    for (size_t i = 0; i < measurement->tallies->len; i++) {
        double *witnesses = ((struct tally *)measurement->tallies->pdata[i])->figures->witnesses;
        witnesses[WITNESS_CLOCK] = clock;
        witnesses[WITNESS_SHARED_CORE] = shared_core;
        witnesses[WITNESS_OTHER_LOAD] = load;
    }
}
