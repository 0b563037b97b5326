/* Overdraw samples as PNG pictures. The caller releases each. */
#pragma once

#include "analyzer/overdraw/picture.h"
#include "analyzer/overdraw/samples.h"

/* Pixels with `from` layers, or more up to the next band's. */
struct heat_band {
    const char *label;
    int from;
    struct color color;
};

enum { HEAT_BANDS = 9 };
extern const struct heat_band heat_bands[HEAT_BANDS];

/* Over the screenshot, with a caption, the hot regions and a legend. */
GBytes *heatmap_figure_png(struct run *run, const struct overdraw_sample *sample,
                           const struct overdraw_target *target, enum overdraw_layer series);

/* These two are bare, and of one size: the scene's, shrunk to fit `most_width`. Each is nullptr if
 * the sample has no such picture. */
GBytes *heatmap_png(const struct overdraw_sample *sample, enum overdraw_layer series,
                    int most_width);
GBytes *screenshot_png(const struct overdraw_sample *sample, int most_width);
