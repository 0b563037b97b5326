/* The figures that come from a scene's frame records, and from its hitches. */
#include "analyzer/causes/explain.h"
#include "analyzer/gate/measure.h"

enum series {
    SERIES_FRAME,
    SERIES_GPU,
    SERIES_APP_CPU,
    SERIES_CPU,
    SERIES_PROCESS_CPU,
    SERIES_DRIVER,
    SERIES_SYNC_CALLS,
    SERIES_DRAWS,
    SERIES_VERTICES,
    SERIES_TEXTURE_BYTES,
    SERIES_UPLOAD_BYTES,
    SERIES_COUNT
};

/* Splitting a frame into causes is the dear step, and a few thousand frames tell as much as all. An
 * odd stride does not fall in step with work that is done every other frame. */
static size_t sampling_stride(const struct tally *tally)
{
    enum { ENOUGH_FRAMES = 2000 };
    return (tally->frames->len / ENOUGH_FRAMES) | 1;
}

static double cpu_us_in_calls(const struct record_frame *record)
{
    double us = measured(record->draw_us) + measured(record->compile_us) +
                measured(record->first_use_us) + measured(record->texture_us) +
                measured(record->buffer_us) + measured(record->sync_us) +
                measured(record->query_us) + measured(record->queue_us) + measured(record->own_us) -
                measured(record->calls_off_cpu_us);
    return us > 0 ? us : NAN;
}

static void read_frame(struct run *run, const struct tally *tally, size_t i, double *series[])
{
    const struct frame *frame = tally_frame(tally, i);
    size_t index = frame - tally->window->frames;
    struct record_frame record = run_frame_record(run, tally->window, index);
    series[SERIES_FRAME][i] = (double)frame->interval_us;
    series[SERIES_GPU][i] = frame->gpu_us;
    series[SERIES_APP_CPU][i] = isnan(frame->cpu_us) || i % sampling_stride(tally)
                                    ? NAN
                                    : causes_of_frame(run, tally->window, index).us[CAUSE_APP_CPU];
    series[SERIES_CPU][i] = frame->cpu_us;
    series[SERIES_PROCESS_CPU][i] = measured(record.process_cpu_us);
    series[SERIES_DRIVER][i] = cpu_us_in_calls(&record);
    series[SERIES_SYNC_CALLS][i] = measured(record.sync_calls);
    series[SERIES_DRAWS][i] = measured(record.draws);
    series[SERIES_VERTICES][i] = measured(record.vertices);
    series[SERIES_TEXTURE_BYTES][i] = measured(record.texture_bytes);
    series[SERIES_UPLOAD_BYTES][i] = measured(record.texture_bytes) + measured(record.buffer_bytes);
}

/* The mean of each cause, over the frames whose time lies between two limits. */
static void add_causes(struct run *run, const struct tally *tally, enum metric metric,
                       double from_us, double to_us)
{
    struct breakdown sum = {};
    double count = 0;
    size_t stride = sampling_stride(tally);
    for (size_t i = 0; i < tally->frames->len; i += stride) {
        const struct frame *frame = tally_frame(tally, i);
        if ((double)frame->interval_us < from_us || (double)frame->interval_us > to_us)
            continue;
        struct breakdown own = causes_of_frame(run, tally->window, frame - tally->window->frames);
        for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
            sum.us[cause] += own.us[cause];
        count++;
    }
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        share_add(tally->figures, metric, "cause", cause_name(cause), sum.us[cause] / count / 1e3);
}

static void set_count(struct figures *figures, enum metric metric, struct summary summary)
{
    figures->values[metric] = summary.mean;
    figures->medians[metric] = summary.p50;
}

static void add_shares(struct run *run, const struct tally *tally, const struct summary *of)
{
    struct figures *figures = tally->figures;
    double textures = of[SERIES_TEXTURE_BYTES].mean, app = figures->values[METRIC_APP_CPU_MS];
    share_add(figures, METRIC_UPLOAD_BYTES, "upload", "textures", textures);
    share_add(figures, METRIC_UPLOAD_BYTES, "upload", "buffers",
              of[SERIES_UPLOAD_BYTES].mean - textures);
    share_add(figures, METRIC_CPU_MS, "cause", cause_name(CAUSE_APP_CPU), app);
    double thread = of[SERIES_CPU].p50 / 1e3;
    share_add(figures, METRIC_CPU_MS, "thread", "GL calls", thread - app);
    share_add(figures, METRIC_PROCESS_CPU_MS, "cause", cause_name(CAUSE_APP_CPU), app);
    share_add(figures, METRIC_PROCESS_CPU_MS, "thread", "GL calls", thread - app);
    share_add(figures, METRIC_PROCESS_CPU_MS, "thread", "other threads",
              of[SERIES_PROCESS_CPU].p50 / 1e3 - thread);
    add_causes(run, tally, METRIC_FRAME_MS, 0, of[SERIES_FRAME].p95);
    add_causes(run, tally, METRIC_FRAME_P95_MS, of[SERIES_FRAME].p95, INFINITY);
}

/* A neighbour on the same core inflates CPU times in bursts, which often reach the median. */
static double undisturbed_ms(const double *sorted_us, struct summary summary)
{
    return stats_percentile(sorted_us, summary.count, 0.25) / 1e3;
}

void measure_frames(const struct measurement *measurement, struct tally *tally)
{
    size_t count = tally->frames->len;
    g_autofree double *room = g_new(double, SERIES_COUNT *count);
    double *series[SERIES_COUNT];
    struct summary of[SERIES_COUNT];
    for (enum series each = 0; each < SERIES_COUNT; each++)
        series[each] = room + each * count;
    for (size_t i = 0; i < count; i++)
        read_frame(measurement->run, tally, i, series);
    for (enum series each = 0; each < SERIES_COUNT; each++)
        of[each] = stats_summarize(series[each], count);

    struct figures *figures = tally->figures;
    figures->values[METRIC_FRAME_MS] = of[SERIES_FRAME].p50 / 1e3;
    figures->values[METRIC_FRAME_P95_MS] = of[SERIES_FRAME].p95 / 1e3;
    figures->values[METRIC_GPU_MS] = of[SERIES_GPU].p50 / 1e3;
    figures->values[METRIC_APP_CPU_MS] = of[SERIES_APP_CPU].p50 / 1e3;
    figures->values[METRIC_CPU_MS] = undisturbed_ms(series[SERIES_CPU], of[SERIES_CPU]);
    figures->values[METRIC_PROCESS_CPU_MS] =
        undisturbed_ms(series[SERIES_PROCESS_CPU], of[SERIES_PROCESS_CPU]);
    figures->witnesses[WITNESS_DRIVER] = undisturbed_ms(series[SERIES_DRIVER], of[SERIES_DRIVER]);
    set_count(figures, METRIC_SYNC_CALLS, of[SERIES_SYNC_CALLS]);
    set_count(figures, METRIC_DRAWS, of[SERIES_DRAWS]);
    set_count(figures, METRIC_VERTICES, of[SERIES_VERTICES]);
    set_count(figures, METRIC_UPLOAD_BYTES, of[SERIES_UPLOAD_BYTES]);
    tally->typical_gpu_us = of[SERIES_GPU].p50;
    if (measurement->with_shares)
        add_shares(measurement->run, tally, of);
}

static const char *describe_hitch(struct run *run, const struct hitch *hitch)
{
    struct culprit culprit = culprit_of(run, hitch);
    return g_intern_string(trace_printf(&run->trace, "%s%s%s", culprit.text,
                                        culprit.call_site ? ", from " : "",
                                        culprit.call_site ? culprit.call_site : ""));
}

/* Counting from the limit keeps a stall that hovers around it from coming and going whole. */
static void add_hitch(const struct measurement *measurement, const struct hitch *hitch)
{
    struct run *run = measurement->run;
    struct tally *tally =
        tally_of(measurement, hitch->window, hitch->window->frames + hitch->first);
    double soft = options_hitch_limits(&run->options, tally->figures->scene).soft;
    double ms = fmax(0, hitch->us - (double)hitch->count * soft * hitch->budget_us) / 1e3;
    tally->figures->values[METRIC_HITCH_MS] += ms;
    if (!measurement->with_shares)
        return;
    struct share *share =
        share_add(tally->figures, METRIC_HITCH_MS, "cause", cause_name(hitch->verdict.cause), ms);
    if (share && measurement->with_details && !hitch->startup && ms > tally->worst_hitch_ms) {
        tally->worst_hitch_ms = ms;
        share->detail = describe_hitch(run, hitch);
    }
}

void measure_hitches(const struct measurement *measurement)
{
    const struct run *run = measurement->run;
    for (size_t i = 0; i < measurement->tallies->len; i++)
        ((struct tally *)measurement->tallies->pdata[i])->figures->values[METRIC_HITCH_MS] = 0;
    for (size_t i = 0; i < run->hitch_count; i++)
        if (run->hitches[i].verdict.cause != CAUSE_DESCHEDULED && !run->hitches[i].verdict.echo)
            add_hitch(measurement, &run->hitches[i]);
}
