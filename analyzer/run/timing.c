#include "analyzer/run/timing.h"

enum series { SERIES_FRAME, SERIES_GPU, SERIES_CPU };

static struct summary summarize(const struct window *window, const struct span *spans,
                                size_t span_count, enum series series)
{
    size_t count = 0;
    for (size_t i = 0; i < span_count; i++)
        count += spans[i].count;
    g_autofree double *values = g_new(double, count + 1);
    count = 0;
    for (const struct span *span = spans; span < spans + span_count; span++) {
        const struct frame *frame = window->frames + span->first;
        for (const struct frame *end = frame + span->count; frame < end; frame++)
            if (!(frame->flags & FRAME_OVERDRAW_SAMPLED))
                values[count++] = series == SERIES_FRAME ? (double)frame->interval_us
                                  : series == SERIES_GPU ? frame->gpu_us
                                                         : frame->cpu_us;
    }
    return stats_summarize(values, count);
}

static struct timing time_spans(const struct window *window, const struct span *spans, size_t count)
{
    return (struct timing){summarize(window, spans, count, SERIES_FRAME),
                           summarize(window, spans, count, SERIES_GPU),
                           summarize(window, spans, count, SERIES_CPU)};
}

/* An untagged run has one scene beside startup, so the whole is asked for twice. */
struct timing timing_of(const struct window *window, const struct scene *scene)
{
    struct span whole = {window->startup_frames, window->frame_count - window->startup_frames};
    if (scene && (scene->spans->len != 1 || memcmp(scene->spans->data, &whole, sizeof whole) != 0))
        return time_spans(window, (struct span *)scene->spans->data, scene->spans->len);
    if (!window->timing) {
        struct timing timing = time_spans(window, &whole, 1);
        ((struct window *)window)->timing = g_memdup2(&timing, sizeof timing);
    }
    return *window->timing;
}

static void add_figures(cJSON *object, const struct summary *us)
{
    json_add_ms(object, "mean", us->mean);
    json_add_ms(object, "p50", us->p50);
    json_add_ms(object, "p95", us->p95);
    json_add_ms(object, "p99", us->p99);
    json_add_ms(object, "max", us->max);
}

void summary_add_json(cJSON *parent, const char *key, const struct summary *us)
{
    if (us->count)
        add_figures(json_add_object(parent, key), us);
    else
        cJSON_AddNullToObject(parent, key);
}

void timing_add_json(cJSON *parent, const struct timing *timing)
{
    add_figures(json_add_object(parent, "frame_ms"), &timing->frame_us);
    summary_add_json(parent, "gpu_ms", &timing->gpu_us);
    summary_add_json(parent, "cpu_ms", &timing->cpu_us);
    cJSON *fps = json_add_object(parent, "fps");
    json_add_number(fps, "avg", 1e6 / timing->frame_us.mean);
    json_add_number(fps, "low_1", 1e6 / timing->frame_us.slowest_1);
    json_add_number(fps, "low_0_1", 1e6 / timing->frame_us.slowest_0_1);
}
