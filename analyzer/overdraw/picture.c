#include "analyzer/overdraw/picture.h"

#include <png.h>

static const char characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.+-%";
/* An octal digit for each row of three pixels, from the top. */
static const uint16_t glyphs[] = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 000002, 002720, 000700, 051245,
};

struct picture *picture_create(int width, int height)
{
    struct picture *picture =
        g_malloc0(sizeof *picture + (size_t)width * height * sizeof *picture->pixels);
    picture->width = width;
    picture->height = height;
    return picture;
}

void picture_fill(struct picture *picture, int x, int y, int width, int height, struct color color)
{
    for (int row = MAX(y, 0); row < MIN(y + height, picture->height); row++)
        for (int column = MAX(x, 0); column < MIN(x + width, picture->width); column++)
            picture->pixels[(size_t)row * picture->width + column] = color;
}

void picture_write(struct picture *picture, int x, int y, int scale, const char *text,
                   struct color color)
{
    for (; *text; text++, x += GLYPH_ADVANCE * scale) {
        const char *found = strchr(characters, g_ascii_toupper(*text));
        for (int bit = 0; found && bit < 3 * GLYPH_HEIGHT; bit++)
            if (glyphs[found - characters] >> (3 * GLYPH_HEIGHT - 1 - bit) & 1)
                picture_fill(picture, x + bit % 3 * scale, y + bit / 3 * scale, scale, scale,
                             color);
    }
}

GBytes *picture_png(const struct picture *picture, enum png_effort effort)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = effort == PNG_QUICK ? PNG_IMAGE_FLAG_FAST : 0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, nullptr))
        g_error("cannot make a PNG: %s", image.message);
    return g_bytes_new_take(g_realloc(bytes, size), size);
}
