#include "shim/overdraw/readback.h"

enum { STRIP_PIXELS = 1 << 18 };

/* The first four are all that GLES has. */
static const GLenum pack_names[] = {GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
                                    GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES, GL_PACK_INVERT_MESA};
static const struct {
    GLenum name;
    GLfloat plain;
} transfers[] = {{GL_MAP_COLOR, 0}, {GL_RED_SCALE, 1},  {GL_GREEN_SCALE, 1}, {GL_BLUE_SCALE, 1},
                 {GL_RED_BIAS, 0},  {GL_GREEN_BIAS, 0}, {GL_BLUE_BIAS, 0}};

struct packing {
    GLint buffer, values[COUNT_OF(pack_names)];
    GLfloat transfers[COUNT_OF(transfers)];
};

/* Returns what it was. */
static struct packing exchange_packing(const struct studio *studio, const struct packing *next)
{
    const struct functions *gl = &studio->gl;
    struct packing was = {.buffer = studio_integer(studio, GL_PIXEL_PACK_BUFFER_BINDING)};
    studio->context->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, next->buffer);
    for (int i = 0; i < (studio->context->gl.es ? 4 : 5 + gl->has_pack_invert); i++) {
        was.values[i] = studio_integer(studio, pack_names[i]);
        gl->PixelStorei(pack_names[i], next->values[i]);
    }
    for (size_t i = 0; gl->PixelTransferf && i < COUNT_OF(transfers); i++) {
        gl->GetFloatv(transfers[i].name, &was.transfers[i]);
        gl->PixelTransferf(transfers[i].name, next->transfers[i]);
    }
    return was;
}

static void read_rows(const struct studio *studio, int y, int width, int rows, GLenum type,
                      void *out)
{
    struct packing plain = {.values = {4}};
    for (size_t i = 0; i < COUNT_OF(transfers); i++)
        plain.transfers[i] = transfers[i].plain;
    struct packing apps = exchange_packing(studio, &plain);
    studio->gl.ReadPixels(0, y, width, rows, GL_RGBA, type, out);
    exchange_packing(studio, &apps);
}

static void add_counts(const struct scale *scale, const uint32_t *values, size_t first, int pixels,
                       struct tally *tally, int64_t *fragments)
{
    int counts[LAYER_COUNT] = {};
    bool inexact = false;
    for (int i = 0; i < pixels; i++, values += 4) {
        if (!i || memcmp(values, values - 4, LAYER_COUNT * sizeof *values) != 0) {
            float channels[LAYER_COUNT];
            memcpy(channels, values, sizeof channels);
            inexact = false;
            for (int layer = 0; layer < LAYER_COUNT; layer++)
                counts[layer] = scale_count(scale, channels[layer], &inexact);
        }
        uint16_t *totals = tally->counts[first + i];
        bool overflows = false;
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            overflows |= totals[layer] + counts[layer] > OVERDRAW_MOST_LAYERS;
            totals[layer] = MIN(totals[layer] + counts[layer], OVERDRAW_MOST_LAYERS);
            fragments[layer] += counts[layer];
        }
        tally->inexact_pixels += inexact || overflows;
    }
}

bool read_counts(const struct studio *studio, struct tally *tally, int64_t *fragments)
{
    uint32_t *strip = calloc(STRIP_PIXELS, 4 * sizeof *strip);
    if (!strip)
        return false;
    int width = tally->width, most_rows = STRIP_PIXELS / width;
    for (int y = 0; y < tally->height; y += most_rows) {
        int rows = MIN(most_rows, tally->height - y);
        read_rows(studio, y, width, rows, GL_FLOAT, strip);
        add_counts(&studio->scale, strip, (size_t)y * width, rows * width, tally, fragments);
    }
    free(strip);
    return true;
}

static void shrink(const uint8_t *rgba, int width, int height, int step, struct screenshot *shot)
{
    uint8_t *out = shot->rgb;
    for (int top = height; top > 0; top -= step) {
        for (int left = 0; left < width; left += step) {
            int sums[3] = {}, pixels = 0;
            for (int y = MAX(top - step, 0); y < top; y++)
                for (int x = left; x < MIN(left + step, width); x++, pixels++)
                    for (int channel = 0; channel < 3; channel++)
                        sums[channel] += rgba[((size_t)y * width + x) * 4 + channel];
            for (int channel = 0; channel < 3; channel++)
                *out++ = sums[channel] / MAX(pixels, 1);
        }
    }
}

/* The buffer that the frame is in, or GL_NONE if it cannot be read as bytes. */
static GLenum finished_buffer(const struct studio *studio)
{
    if (studio->gl.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return GL_NONE;
    if (!studio->context->gl.es)
        return studio_integer(studio, GL_DOUBLEBUFFER) ? GL_BACK : GL_FRONT;
    GLint type = attachment_value(studio, GL_READ_FRAMEBUFFER, GL_BACK,
                                  GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    return type == GL_UNSIGNED_NORMALIZED ? GL_BACK : GL_NONE;
}

void read_screenshot(const struct studio *studio, int width, int height, struct screenshot *shot)
{
    const struct functions *gl = &studio->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    GLenum buffer = finished_buffer(studio);
    if (!buffer || MIN(width, height) <= 0 || MAX(width, height) > OVERDRAW_MOST_SIDE)
        return;
    int step = thinning_step(width, height, OVERDRAW_SHOT_PIXELS);
    uint8_t *rgba = calloc((size_t)width * height, 4);
    if (rgba && (shot->rgb = malloc(3 * OVERDRAW_SHOT_PIXELS))) {
        GLenum app_buffer = studio_integer(studio, GL_READ_BUFFER);
        gl->ReadBuffer(buffer);
        read_rows(studio, 0, width, height, GL_UNSIGNED_BYTE, rgba);
        gl->ReadBuffer(app_buffer);
        shot->width = overdraw_thinned(width, step);
        shot->height = overdraw_thinned(height, step);
        shrink(rgba, width, height, step, shot);
    }
    free(rgba);
}
