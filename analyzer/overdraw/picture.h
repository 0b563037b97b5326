/* RGB pictures in memory: boxes, small capitals and PNG. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct color {
    uint8_t red, green, blue;
};

struct picture {
    int width, height;
    struct color pixels[]; /* from the top row down */
};

enum { GLYPH_ADVANCE = 4, GLYPH_HEIGHT = 5 };

/* Black. The caller frees it. */
struct picture *picture_create(int width, int height);
/* Both clip to the picture. */
void picture_fill(struct picture *picture, int x, int y, int width, int height, struct color color);
/* Digits, letters and . + - %; anything else is a space. */
void picture_write(struct picture *picture, int x, int y, int scale, const char *text,
                   struct color color);
enum png_effort { PNG_SMALL, PNG_QUICK };
GBytes *picture_png(const struct picture *picture, enum png_effort effort);
