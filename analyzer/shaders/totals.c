#include "analyzer/shaders/totals.h"

#include "analyzer/shaders/steps.h"

/* For a link and its first draw together. Between these a program could be either. */
static constexpr double CACHED_US = 8000.0;
static constexpr double UNCACHED_CPU_US = 15000.0;
static constexpr double UNCACHED_US = 100000.0;

static double binaries_saved(const struct ledger *ledger)
{
    size_t count;
    RECORDS(ledger->catalog->trace, saved_binary, &count);
    return (double)count;
}

double app_cache_hit_rate(const struct ledger *ledger)
{
    const struct build_counts *counts = &ledger->counts;
    double hits = counts->binaries - counts->binaries_rejected;
    if (!counts->binaries && !binaries_saved(ledger))
        return NAN;
    return hits ? hits / (hits + counts->linked) : 0;
}

static void add_counts(cJSON *shaders, const struct ledger *ledger)
{
    json_add_number(shaders, "compiled", ledger->counts.compiled);
    json_add_number(shaders, "linked", ledger->counts.linked);
    json_add_number(shaders, "failed", ledger->counts.failed);
    json_add_number(shaders, "requested", ledger->requests->len);
    json_add_number(shaders, "pending", ledger->counts.pending);
    cJSON *binaries = json_add_object(shaders, "binaries");
    json_add_number(binaries, "loaded", ledger->counts.binaries);
    json_add_number(binaries, "rejected", ledger->counts.binaries_rejected);
    json_add_number(binaries, "saved", binaries_saved(ledger));
    json_add_number(shaders, "app_cache_hit_rate", app_cache_hit_rate(ledger));
}

/* Only a link that was drawn with, and whose work the app's own thread had to wait for, tells. */
static bool shows_driver_cache(const struct trace *trace, const struct request *request)
{
    const struct record_context *context = DEFINITION(trace, context, request->step->context);
    return request->step->step == BUILD_LINK && request->first_use && isnan(request->ready_us) &&
           !(context && context->threaded > 0);
}

static void add_driver_cache(cJSON *cache, const struct ledger *ledger)
{
    double hits = 0, misses = 0;
    for (size_t i = 0; i < ledger->requests->len; i++) {
        const struct request *request = ledger->requests->pdata[i];
        if (!shows_driver_cache(ledger->catalog->trace, request))
            continue;
        double us = request_total(request) + measured(request->first_use->duration_us);
        double running_us = us - measured_or_zero(request->step->off_cpu_us) -
                            measured_or_zero(request->first_use->off_cpu_us);
        hits += us < CACHED_US;
        misses += running_us >= UNCACHED_CPU_US || us >= UNCACHED_US;
    }
    cJSON_AddTrueToObject(cache, "inferred");
    json_add_number(cache, "hits", hits);
    json_add_number(cache, "misses", misses);
    json_add_number(cache, "hit_rate", hits + misses ? hits / (hits + misses) : NAN);
}

static void add_times(cJSON *times, const struct record_build *steps, size_t step_count)
{
    g_autofree double *values = g_new(double, step_count + 1);
    for (enum cost cost = 0; cost < COSTS; cost++) {
        size_t count = 0;
        for (size_t i = 0; i < step_count; i++)
            if (cost_of_step(steps[i].step) == cost)
                values[count++] = measured(steps[i].duration_us);
        struct summary summary = stats_summarize(values, count);
        cJSON *entry = json_add_object(times, cost_name(cost));
        json_add_number(entry, "count", (double)count);
        json_add_ms(entry, "total_ms", summary.sum);
        json_add_ms(entry, "mean_ms", summary.mean);
        json_add_ms(entry, "p99_ms", summary.p99);
        json_add_ms(entry, "max_ms", summary.max);
    }
}

static void add_after_startup(cJSON *entry, struct run *run, const struct record_build *steps,
                              size_t step_count)
{
    double counts[BUILD_SHADER_BINARY + 1] = {}, us = 0, blocking_us = 0;
    for (const struct record_build *step = steps; step && step < steps + step_count; step++) {
        struct place place = place_of(run, step);
        if (!place.after_startup || cost_of_step(step->step) == COSTS)
            continue;
        counts[step->step]++;
        us += measured_or_zero(step->duration_us);
        blocking_us += place.holds_frame ? measured_or_zero(step->duration_us) : 0;
    }
    json_add_number(entry, "compiled", counts[BUILD_COMPILE] + counts[BUILD_ASSEMBLY]);
    json_add_number(entry, "linked", counts[BUILD_LINK]);
    json_add_number(entry, "first_uses", counts[BUILD_FIRST_USE]);
    json_add_number(entry, "rebuilds", counts[BUILD_NEW_STATE]);
    json_add_ms(entry, "ms", us);
    json_add_ms(entry, "blocking_ms", blocking_us);
}

void shader_totals_add_json(cJSON *shaders, struct run *run)
{
    const struct ledger *ledger = ledger_of(run);
    size_t count;
    const struct record_build *steps = RECORDS(&run->trace, build, &count);
    add_counts(shaders, ledger);
    add_driver_cache(json_add_object(shaders, "driver_cache"), ledger);
    json_add_ms(shaders, "total_ms", costs_total(&ledger->costs));
    add_times(json_add_object(shaders, "times"), steps, count);
    add_after_startup(json_add_object(shaders, "after_startup"), run, steps, count);
}
