#include "analyzer/overdraw/heatmap.h"

#include "analyzer/overdraw/regions.h"

enum { LEAST_FIGURE_WIDTH = 320, MOST_FIGURE_HEIGHT = 4096, LEGEND_UNIT_WIDTH = 480 };

/* Green is dark, red is middling and yellow is light, however the screenshot shades them. */
const struct heat_band heat_bands[HEAT_BANDS] = {
    {"0", 0, {26, 28, 32}},    {"1", 1, {12, 90, 72}},     {"2", 2, {56, 108, 20}},
    {"3", 3, {255, 246, 140}}, {"4", 4, {255, 232, 60}},   {"5", 5, {250, 212, 20}},
    {"6-7", 6, {255, 96, 76}}, {"8-11", 8, {255, 60, 52}}, {"12+", 12, {255, 28, 72}},
};

static const struct color ink = {236, 238, 240}, paper = {16, 17, 20}, dark_ink = {0, 0, 0};

static int band_of(int count)
{
    int band = HEAT_BANDS - 1;
    while (count < heat_bands[band].from)
        band--;
    return band;
}

/* nullptr if it has none. */
static struct picture *decode_screenshot(const struct overdraw_sample *sample)
{
    const struct record_overdraw_frame *record = &sample->record;
    if (!record->shot_width)
        return nullptr;
    struct picture *shot = picture_create(record->shot_width, record->shot_height);
    uint8_t *bytes = (uint8_t *)shot->pixels;
    for (size_t i = 0; i < record->shot.size; i++)
        bytes[i] = (uint8_t)record->shot.data[i] + (i < 3 ? 0 : bytes[i - 3]);
    return shot;
}

/* Where the middles of a picture's pixels fall in another of a different size. */
struct stretch {
    int *columns;
    size_t *row_starts;
};

static struct stretch stretch_over(const struct picture *picture, int width, int height)
{
    struct stretch stretch = {g_new(int, picture->width), g_new(size_t, picture->height)};
    for (int x = 0; x < picture->width; x++)
        stretch.columns[x] = (2 * x + 1) * width / (2 * picture->width);
    for (int y = 0; y < picture->height; y++)
        stretch.row_starts[y] = (size_t)((2 * y + 1) * height / (2 * picture->height)) * width;
    return stretch;
}

static void stretch_finish(struct stretch *stretch)
{
    g_free(stretch->columns);
    g_free(stretch->row_starts);
}

static void paint_screenshot(struct picture *picture, const struct picture *shot)
{
    struct stretch stretch = stretch_over(picture, shot->width, shot->height);
    struct color *out = picture->pixels;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            *out++ = shot->pixels[stretch.row_starts[y] + stretch.columns[x]];
    stretch_finish(&stretch);
}

static int luma_of(struct color color)
{
    return (54 * color.red + 183 * color.green + 19 * color.blue) >> 8;
}

/* Maps luma evenly onto 0 to 1, so that a dark frame shows through as well as a bright one. */
static void equalize(const struct picture *shot, float *levels)
{
    int counts[256] = {}, pixels = shot->width * shot->height;
    for (int i = 0; i < pixels; i++)
        counts[luma_of(shot->pixels[i])]++;
    for (int luma = 0, darker = 0; luma < 256; darker += counts[luma++])
        levels[luma] = ((float)darker / (float)pixels + (float)luma / 255) / 2;
}

static struct color shaded(struct color color, float level)
{
    /* Dark colours need more of it to show the same detail. */
    float shade =
        luma_of(color) < 90 && color.red < 128 ? 0.35F + 0.72F * level : 0.82F + 0.18F * level;
    return (struct color){(uint8_t)(color.red * shade), (uint8_t)(color.green * shade),
                          (uint8_t)(color.blue * shade)};
}

static uint8_t *decode_bands(const struct overdraw_target *target, enum overdraw_layer series)
{
    uint8_t *bands = g_malloc0((size_t)target->columns * target->rows);
    for (struct count_reader reader = counts_open(target, series); counts_next(&reader);)
        memset(bands + (size_t)reader.run.y * target->columns + reader.run.x,
               band_of(reader.run.count), reader.run.length);
    return bands;
}

static void paint_heat(struct picture *picture, const struct overdraw_sample *sample,
                       const struct overdraw_target *target, enum overdraw_layer series)
{
    bool is_on_screen = target == sample->scene || target->record.traits & PASS_WINDOW;
    g_autofree struct picture *shot = is_on_screen ? decode_screenshot(sample) : nullptr;
    g_autofree uint8_t *bands = decode_bands(target, series);
    float levels[256];
    struct color palette[HEAT_BANDS][256];
    if (shot) {
        equalize(shot, levels);
        paint_screenshot(picture, shot);
    }
    for (int band = 0; band < HEAT_BANDS; band++)
        for (int luma = 0; luma < 256; luma++)
            palette[band][luma] =
                shot ? shaded(heat_bands[band].color, levels[luma]) : heat_bands[band].color;
    struct stretch stretch = stretch_over(picture, target->columns, target->rows);
    struct color *out = picture->pixels;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++, out++)
            *out = palette[bands[stretch.row_starts[y] + stretch.columns[x]]][luma_of(*out)];
    stretch_finish(&stretch);
}

static struct picture *create_fitted(const struct overdraw_target *target, int most_width)
{
    int width = CLAMP(most_width, 1, target->columns);
    return picture_create(width, MAX(target->rows * width / target->columns, 1));
}

GBytes *heatmap_png(const struct overdraw_sample *sample, enum overdraw_layer series,
                    int most_width)
{
    const struct overdraw_target *target = series == LAYER_UI ? sample->ui : sample->scene;
    if (!target)
        return nullptr;
    g_autofree struct picture *picture = create_fitted(sample->scene, most_width);
    paint_heat(picture, sample, target, series);
    return picture_png(picture, PNG_SMALL);
}

GBytes *screenshot_png(const struct overdraw_sample *sample, int most_width)
{
    g_autofree struct picture *shot = sample->scene ? decode_screenshot(sample) : nullptr;
    if (!shot)
        return nullptr;
    g_autofree struct picture *picture = create_fitted(sample->scene, most_width);
    paint_screenshot(picture, shot);
    return picture_png(picture, PNG_SMALL);
}

static void outline_regions(struct picture *picture, const struct overdraw_target *target)
{
    struct region regions[OVERDRAW_TOP];
    double zoom = (double)picture->width / (double)target->record.width;
    for (int i = regions_find(target, regions); i--;) {
        int x = (int)(regions[i].x * zoom), y = (int)(regions[i].y * zoom);
        int width = (int)(regions[i].width * zoom), height = (int)(regions[i].height * zoom);
        picture_fill(picture, x - 1, y - 1, width + 2, 1, ink);
        picture_fill(picture, x - 1, y + height, width + 2, 1, ink);
        picture_fill(picture, x - 1, y, 1, height, ink);
        picture_fill(picture, x + width, y, 1, height, ink);
    }
}

static void draw_legend(struct picture *figure, int top, int unit)
{
    int margin = 3 * unit, room = figure->width - 2 * margin;
    for (int i = 0; i < HEAT_BANDS; i++) {
        const struct heat_band *band = &heat_bands[i];
        int left = margin + room * i / HEAT_BANDS, right = margin + room * (i + 1) / HEAT_BANDS;
        int text_width = ((int)strlen(band->label) * GLYPH_ADVANCE - 1) * unit;
        picture_fill(figure, left, top, right - left - 1, (GLYPH_HEIGHT + 4) * unit, band->color);
        picture_write(figure, (left + right - text_width) / 2, top + 2 * unit, unit, band->label,
                      band->from < WARM_LAYERS ? ink : dark_ink);
    }
}

static struct picture *with_legend(const struct picture *heat, const char *caption)
{
    int unit = MAX(heat->width / LEGEND_UNIT_WIDTH, 2);
    struct picture *figure = picture_create(heat->width, heat->height + 23 * unit);
    picture_fill(figure, 0, heat->height, figure->width, figure->height, paper);
    memcpy(figure->pixels, heat->pixels, (size_t)heat->width * heat->height * sizeof *heat->pixels);
    bool fits = (int)(strlen(caption) * GLYPH_ADVANCE + 6) * unit <= heat->width;
    picture_write(figure, 3 * unit, heat->height + 3 * unit, fits ? unit : 1, caption, ink);
    draw_legend(figure, heat->height + 11 * unit, unit);
    return figure;
}

GBytes *heatmap_figure_png(struct run *run, const struct overdraw_sample *sample,
                           const struct overdraw_target *target, enum overdraw_layer series)
{
    int zoom = overdraw_thinned(LEAST_FIGURE_WIDTH, target->columns);
    g_autofree struct picture *heat = picture_create(
        target->columns * zoom, MIN(target->rows * zoom, MAX(target->rows, MOST_FIGURE_HEIGHT)));
    paint_heat(heat, sample, target, series);
    if (series == LAYER_SCENE)
        outline_regions(heat, target);
    const struct layer_figures *figures = &target->figures[series];
    g_autofree char *caption =
        g_strdup_printf("Frame %.0f  %.16s  mean %.2f  max %.0f", measured(sample->record.frame),
                        target == sample->scene || series == LAYER_UI ? series_name(series)
                                                                      : target_name(run, target),
                        figures->fragments / target->pixels, figures->most);
    g_autofree struct picture *figure = with_legend(heat, caption);
    return picture_png(figure, PNG_QUICK);
}
