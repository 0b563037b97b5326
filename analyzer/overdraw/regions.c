/* Cells of a coarse grid that are dense with such pixels join up, so specks make no region. */
#include "analyzer/overdraw/regions.h"

enum { GRID = 48, DENSE_ONE_IN = 4 };

/* In the stored picture's pixels. */
struct patch {
    int left, top, right, bottom, most;
    double pixels, fragments;
};

struct grid {
    int cell_size;
    struct patch cells[GRID][GRID];
    bool taken[GRID][GRID];
};

static void add_patch(struct patch *to, struct patch more)
{
    if (!more.pixels)
        return;
    if (to->pixels)
        more = (struct patch){MIN(to->left, more.left),      MIN(to->top, more.top),
                              MAX(to->right, more.right),    MAX(to->bottom, more.bottom),
                              MAX(to->most, more.most),      to->pixels + more.pixels,
                              to->fragments + more.fragments};
    *to = more;
}

static void fill_grid(struct grid *grid, const struct overdraw_target *target, int over)
{
    int size = grid->cell_size = overdraw_thinned(MAX(target->columns, target->rows), GRID);
    for (struct count_reader reader = counts_open(target, LAYER_SCENE); counts_next(&reader);) {
        struct count_run run = reader.run;
        for (int x = run.x, end; run.count > over && x < run.x + run.length; x = end) {
            end = MIN((x / size + 1) * size, run.x + run.length);
            add_patch(&grid->cells[run.y / size][x / size],
                      (struct patch){x, run.y, end, run.y + 1, run.count, end - x,
                                     (double)(end - x) * run.count});
        }
    }
}

static bool is_dense(const struct grid *grid, int cell)
{
    return grid->cells[cell / GRID][cell % GRID].pixels * DENSE_ONE_IN >=
           grid->cell_size * grid->cell_size;
}

/* The dense cells that touch this one, and the fringe around them. */
static struct patch flood(struct grid *grid, int first)
{
    struct patch patch = {};
    int queue[GRID * GRID] = {first}, count = 1;
    for (int i = 0; i < count; i++) {
        int row = queue[i] / GRID, column = queue[i] % GRID;
        for (int y = MAX(row - 1, 0); y <= MIN(row + 1, GRID - 1); y++) {
            for (int x = MAX(column - 1, 0); x <= MIN(column + 1, GRID - 1); x++) {
                if (grid->taken[y][x])
                    continue;
                grid->taken[y][x] = true;
                add_patch(&patch, grid->cells[y][x]);
                if (is_dense(grid, y * GRID + x) && y * GRID + x != first)
                    queue[count++] = y * GRID + x;
            }
        }
    }
    return patch;
}

static struct region region_of(struct patch patch, const struct overdraw_target *target, int over)
{
    int step = target->record.step, x = patch.left * step, y = patch.top * step;
    return (struct region){x,
                           y,
                           MIN(patch.right * step, target->record.width) - x,
                           MIN(patch.bottom * step, target->record.height) - y,
                           over,
                           patch.most,
                           patch.fragments * step * step};
}

static int most_fragments_first(const void *a, const void *b)
{
    const struct region *left = a, *right = b;
    return (left->fragments < right->fragments) - (left->fragments > right->fragments);
}

static int find_over(const struct overdraw_target *target, int over, struct region *regions)
{
    g_autofree struct grid *grid = g_new0(struct grid, 1);
    g_autoptr(GArray) found = g_array_new(false, false, sizeof *regions);
    fill_grid(grid, target, over);
    for (int cell = 0; cell < GRID * GRID; cell++) {
        if (!grid->taken[cell / GRID][cell % GRID] && is_dense(grid, cell)) {
            struct region region = region_of(flood(grid, cell), target, over);
            g_array_append_val(found, region);
        }
    }
    g_array_sort(found, most_fragments_first);
    int count = MIN(found->len, OVERDRAW_TOP);
    for (int i = 0; i < count; i++)
        regions[i] = g_array_index(found, struct region, i);
    return count;
}

int regions_find(const struct overdraw_target *target, struct region *regions)
{
    int count = find_over(target, HOT_LAYERS, regions);
    return count ? count : find_over(target, WARM_LAYERS, regions);
}
