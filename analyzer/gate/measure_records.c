/* The figures that come from timed records: compiles, sync calls, objects and machine speed. */
#include "analyzer/gate/measure.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

/* The recorder reports a call site's objects at most four times a second. */
static const double OBJECT_LAG_US = 300e3;

/* NULL unless that moment is in a scene that is measured. */
static struct tally *tally_at(const struct measurement *measurement, int64_t time_us,
                              int64_t thread)
{
    const struct window *window = NULL;
    const struct frame *frame = run_frame_at(measurement->run, time_us, thread, &window);
    struct tally *tally = tally_of(measurement, window, frame);
    return tally && tally->frames->len ? tally : NULL;
}

static void add_call_site(const struct measurement *measurement, struct share *share, int64_t stack)
{
    struct run *run = measurement->run;
    const char *site = share && measurement->with_details ? stack_call_site(run, stack) : NULL;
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
            share_add(tally->figures, METRIC_COMPILES, "program", program_title(run, build->hash),
                      1);
    }
}

static double live_count(const struct record_object_site *site)
{
    return fmax(0, measured_or_zero(site->created) - measured_or_zero(site->deleted));
}

struct census {
    const struct record_object_site *next, *end;
    GHashTable *sites; /* to their latest rows */
    double objects, bytes;
};

static void advance(struct census *census, double time_us)
{
    for (; census->next < census->end && (double)census->next->time_us <= time_us; census->next++) {
        const struct record_object_site *row = census->next;
        const struct record_object_site *old =
            g_hash_table_lookup(census->sites, (void *)row->site);
        census->objects += live_count(row) - (old ? live_count(old) : 0);
        census->bytes +=
            measured_or_zero(row->live_bytes) - (old ? measured_or_zero(old->live_bytes) : 0);
        g_hash_table_insert(census->sites, (void *)row->site, (void *)row);
    }
}

/* By kind and not by call site, because lines move from one build to the next. */
static void add_object_shares(const struct measurement *measurement, struct figures *figures,
                              const struct census *census)
{
    static const char *const kinds[OBJECT_KIND_COUNT] = {
        "textures", "buffers",  "renderbuffers", "framebuffers",     "programs",
        "shaders",  "samplers", "pipelines",     "assembly programs"};
    const struct record_object_site *row;
    GHashTableIter each;
    g_hash_table_iter_init(&each, census->sites);
    while (g_hash_table_iter_next(&each, NULL, (void **)&row)) {
        if (row->kind < 0 || row->kind >= OBJECT_KIND_COUNT)
            continue;
        add_call_site(
            measurement,
            share_add(figures, METRIC_LIVE_OBJECTS, "objects", kinds[row->kind], live_count(row)),
            row->stack);
        add_call_site(measurement,
                      share_add(figures, METRIC_LIVE_BYTES, "objects", kinds[row->kind],
                                measured(row->live_bytes)),
                      row->stack);
    }
}

/* Objects belong to the process, so only the first window's scenes count them. */
void measure_objects(const struct measurement *measurement, struct tally *tally)
{
    size_t count;
    const struct record_object_site *rows = RECORDS(&measurement->run->trace, object_site, &count);
    if (!count || tally->window != measurement->run->windows[0])
        return;
    g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
    struct census census = {rows, rows + count, sites, 0, 0};
    struct figures *figures = tally->figures;
    advance(&census, tally_end_us(tally));
    if (census.next == rows)
        return;
    figures->values[METRIC_LIVE_OBJECTS] = census.objects;
    figures->values[METRIC_LIVE_BYTES] = census.bytes;
    if (measurement->with_shares)
        add_object_shares(measurement, figures, &census);
    advance(&census, tally_end_us(tally) + OBJECT_LAG_US);
    figures->slack[METRIC_LIVE_OBJECTS] =
        fmax(0, census.objects - figures->values[METRIC_LIVE_OBJECTS]);
    figures->slack[METRIC_LIVE_BYTES] = fmax(0, census.bytes - figures->values[METRIC_LIVE_BYTES]);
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

/* The share of the machine that other processes took, plus one. */
static double other_load(const struct record_machine *rows, size_t count, double cores)
{
    const struct record_machine *first = NULL, *last = NULL;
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
    return isfinite(load) ? 1 + CLAMP(load, 0, 1) : NAN;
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
