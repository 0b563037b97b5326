#include "demo/ui.h"

#include "demo/counts.h"
#include "demo/font.h"
#include "demo/glsl.h"
#include "demo/program.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum { MAX_QUADS = 96, MARGIN = 12, PADDING = 6, BAR_HEIGHT = 2 };

// In layout units from the top left. A unit is a whole number of pixels, which keeps text sharp.
struct box {
    float x, y, width, height;
};

struct color {
    float red, green, blue, alpha;
};

struct vertex {
    float x, y, texel_x, texel_y;
    struct color color;
};

static const struct color ink = {1, 0.97f, 0.92f, 0.95f}, accent = {1, 0.74f, 0.36f, 0.95f},
                          panel = {0.02f, 0.03f, 0.08f, 0.45f};

static GLuint program, vertex_array, buffer;
static float layout_width, layout_height;
static struct vertex vertices[MAX_QUADS * 6];
static int vertex_count;

void ui_init(int width, int height)
{
    int unit = height < 720 ? 1 : height / 360;
    layout_width = (float)width / unit;
    layout_height = (float)height / unit;
    font_init();
    program = program_create(&(struct program_recipe){.name = "ui", glsl_ui_vert, glsl_ui_frag});

    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    const size_t offsets[] = {offsetof(struct vertex, x), offsetof(struct vertex, color)};
    for (GLuint location = 0; location < 2; location++) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof *vertices,
                              (void *)offsets[location]);
    }
}

static void add_glyph(char character, struct box box, struct color color)
{
    static const float corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < 6 && vertex_count < MAX_QUADS * 6; i++) {
        float u = corners[i][0], v = corners[i][1];
        vertices[vertex_count++] = (struct vertex){2 * (box.x + u * box.width) / layout_width - 1,
                                                   1 - 2 * (box.y + v * box.height) / layout_height,
                                                   font_cell_x(character) + u * FONT_CELL_WIDTH,
                                                   v * FONT_CELL_HEIGHT, color};
    }
}

// Text on a panel. Returns the panel's box.
static struct box add_caption(const char *text, float x, float y, int scale, struct color color)
{
    struct box cell = {x + PADDING, y + PADDING, FONT_CELL_WIDTH * scale, FONT_CELL_HEIGHT * scale};
    struct box outline = {x, y, cell.width * strlen(text) - scale + 2 * PADDING,
                          cell.height + 2 * PADDING};
    add_glyph(FONT_BLOCK, outline, panel);
    for (; *text; text++) {
        add_glyph(*text, cell, color);
        cell.x += cell.width;
    }
    return outline;
}

void ui_draw(const struct moment *moment)
{
    vertex_count = 0;
    struct box title = add_caption("gputrace", MARGIN, MARGIN, layout_height < 300 ? 1 : 2, ink);
    add_caption(moment->scene->name, MARGIN, MARGIN + title.height, 1, accent);

    char counter[40];
    snprintf(counter, sizeof counter, "frame %d / %d", moment->frame, moment->frames);
    struct box bar = add_caption(
        counter, MARGIN, (int)layout_height - MARGIN - 2 * PADDING - FONT_CELL_HEIGHT, 1, ink);
    bar.y += bar.height;
    bar.height = BAR_HEIGHT;
    bar.width *= (moment->frame + 1.0f) / moment->frames;
    add_glyph(FONT_BLOCK, bar, accent);

    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof *vertices, vertices, GL_STREAM_DRAW);
    COUNTED_DRAW(GL_TRIANGLES, 0, vertex_count);
}
