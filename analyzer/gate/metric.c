#include "analyzer/gate/metric.h"

#include <math.h>

/* A part of the frame may grow by any factor while it costs less than this share of the whole. */
static constexpr double LEAST_SHARE_OF_FRAME = 0.01;

const struct metric_info metric_table[METRIC_COUNT] = {
    [METRIC_COMPILES] = {"compiles", "Compiles and links during play", UNIT_COUNT, false, 0, 1},
    [METRIC_SYNC_CALLS] = {"sync_calls_per_frame", "Sync calls per frame", UNIT_COUNT, true, 0.02,
                           0.01},
    [METRIC_DRAWS] = {"draws_per_frame", "Draws per frame", UNIT_COUNT, true, 0.02, 0.5},
    [METRIC_VERTICES] = {"vertices_per_frame", "Vertices per frame", UNIT_COUNT, true, 0.02, 100},
    [METRIC_FRAGMENTS] = {"fragments_per_frame", "Fragments per frame", UNIT_COUNT, false, 0.02,
                          1000},
    [METRIC_OVERDRAW] = {"overdraw", "Overdraw", UNIT_COUNT, false, 0.02, 0.02},
    [METRIC_UPLOAD_BYTES] = {"upload_bytes_per_frame", "Uploads per frame", UNIT_BYTES, true, 0.02,
                             1024},
    [METRIC_LIVE_OBJECTS] = {"live_objects", "Live objects", UNIT_COUNT, false, 0.05, 8},
    [METRIC_LIVE_BYTES] = {"live_bytes", "Live object memory", UNIT_BYTES, false, 0.05, 1 << 20},
    [METRIC_FRAME_MS] = {"frame_ms", "Frame time", UNIT_MS, false, 0.05, 0.002},
    [METRIC_FRAME_P95_MS] = {"frame_p95_ms", "Frame time, p95", UNIT_MS, false, 0.20, 0.5},
    [METRIC_HITCH_MS] = {"hitch_ms", "Time past the hitch limit", UNIT_MS, false, 0.25, 20},
    [METRIC_GPU_MS] = {"gpu_ms", "GPU time", UNIT_MS, false, 0.05, 0.05},
    [METRIC_APP_CPU_MS] = {"app_cpu_ms", "CPU time in the app's code", UNIT_MS, false, 0.05, 0.05},
    [METRIC_CPU_MS] = {"cpu_ms", "CPU time of the render thread", UNIT_MS, false, 0.05, 0.05},
    [METRIC_PROCESS_CPU_MS] = {"process_cpu_ms", "CPU time of all threads", UNIT_MS, false, 0.05,
                               0.05},
};

double metric_least_size(enum metric metric, double frame_ms)
{
    return fmax(metric_table[metric].least_size,
                metric_is_time(metric) ? LEAST_SHARE_OF_FRAME * frame_ms : 0);
}

const char *unit_name(enum unit unit)
{
    return (const char *const[]){"ms", "count", "bytes", "fps"}[unit];
}

struct short_text format_value(double value, enum unit unit)
{
    if (unit == UNIT_BYTES || isnan(value))
        return format_bytes(value);
    double size = fabs(value);
    bool whole = size == 0 || size >= 100 || (unit == UNIT_COUNT && value == round(value));
    struct short_text text = format_number(value, whole ? 0 : size >= 10 ? 1 : size >= 0.1 ? 2 : 3);
    g_strlcat(text.text,
              unit == UNIT_MS    ? " ms"
              : unit == UNIT_FPS ? " fps"
                                 : "",
              sizeof text.text);
    return text;
}

struct short_text format_change(double before, double after, enum unit unit)
{
    struct short_text text = {"-"};
    if (before == after)
        return (struct short_text){"0%"};
    if (before == 0 && after > 0)
        g_snprintf(text.text, sizeof text.text, "+%s", format_value(after, unit).text);
    else if (after >= 3 * before)
        g_snprintf(text.text, sizeof text.text, "×%s", format_number(after / before, 1).text);
    else if (before > 0 && after >= 0)
        g_snprintf(text.text, sizeof text.text, "%+.1f%%", 100 * (after / before - 1));
    return text;
}
