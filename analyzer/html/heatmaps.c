#include "analyzer/html/heatmaps.h"

#include "analyzer/common/terminal.h"
#include "analyzer/overdraw/heatmap.h"

enum { WIDEST = 800, NARROWEST = 320 };
/* About what a sample's screenshot and heatmaps take together, for each unit of width squared. */
static constexpr double BYTES_PER_SQUARE_PIXEL = 1.2;

/* Consecutive sampled frames of one window, which look much alike. */
struct burst {
    int64_t window;
    double last_frame, mean;
    const struct overdraw_sample *worst;
    cJSON *entry; /* the worst one's */
};

static struct burst *burst_of(GArray *bursts, const struct overdraw_sample *sample)
{
    for (size_t i = bursts->len; i--;) {
        struct burst *burst = &g_array_index(bursts, struct burst, i);
        if (burst->window == sample->record.window &&
            burst->last_frame + 1 == (double)sample->record.frame)
            return burst;
    }
    struct burst first = {.window = sample->record.window, .mean = -1};
    g_array_append_val(bursts, first);
    return &g_array_index(bursts, struct burst, bursts->len - 1);
}

static int most_overdraw_first(const void *a, const void *b)
{
    double left = ((const struct burst *)a)->mean, right = ((const struct burst *)b)->mean;
    return (left < right) - (left > right);
}

static GArray *find_bursts(const cJSON *entries, const GPtrArray *samples)
{
    GArray *bursts = g_array_new(false, false, sizeof(struct burst));
    size_t index = 0;
    JSON_EACH (entry, entries) {
        const struct overdraw_sample *sample = samples->pdata[index++];
        double mean = json_number(entry, "mean");
        if (isnan(mean))
            continue;
        struct burst *burst = burst_of(bursts, sample);
        if (mean > burst->mean)
            *burst = (struct burst){burst->window, 0, mean, sample, entry};
        burst->last_frame = (double)sample->record.frame;
    }
    g_array_sort(bursts, most_overdraw_first);
    return bursts;
}

/* Takes the picture, which may be nullptr, and returns its size. */
static size_t add_picture(cJSON *pictures, const char *key, GBytes *png)
{
    if (!png)
        return 0;
    size_t size = g_bytes_get_size(png);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, nullptr), size);
    json_add_printf(pictures, key, "data:image/png;base64,%s", encoded);
    g_bytes_unref(png);
    return size;
}

static size_t add_pictures(const struct burst *burst, int width)
{
    cJSON *pictures = json_add_object(burst->entry, "pictures");
    size_t size = add_picture(pictures, "screenshot", screenshot_png(burst->worst, width));
    for (enum overdraw_layer series = 0; series < SERIES_COUNT; series++)
        size +=
            add_picture(pictures, series_name(series), heatmap_png(burst->worst, series, width));
    return size;
}

static void add_bands(cJSON *page)
{
    cJSON *bands = json_add_array(page, "heat_bands");
    for (const struct heat_band *band = heat_bands; band < heat_bands + HEAT_BANDS; band++) {
        cJSON *entry = json_add_object(bands, nullptr);
        json_add_string(entry, "label", band->label);
        json_add_printf(entry, "color", "#%02x%02x%02x", band->color.red, band->color.green,
                        band->color.blue);
    }
}

void heatmaps_add(cJSON *page, struct run *run, size_t most_bytes)
{
    g_autoptr(GArray) bursts =
        find_bursts(json_get(page, "report.overdraw"), overdraw_samples(run));
    double width = sqrt((double)most_bytes / MAX(bursts->len, 1) / BYTES_PER_SQUARE_PIXEL);
    add_bands(page);
    for (size_t i = 0, spent = 0; i < bursts->len && spent < most_bytes; i++) {
        progress_show("Drawing heatmaps", (double)i, bursts->len);
        const struct burst *burst = &g_array_index(bursts, struct burst, i);
        size_t size = add_pictures(burst, (int)CLAMP(width, NARROWEST, WIDEST));
        /* A narrow picture may still be very tall. */
        if (size > most_bytes)
            cJSON_DeleteItemFromObject(burst->entry, "pictures");
        spent += size;
    }
}
