#include "analyzer/common/output.h"
#include "analyzer/common/terminal.h"
#include "analyzer/overdraw/heatmap.h"
#include "analyzer/verb.h"

#include <errno.h>
#include <inttypes.h>

enum { LEAST_PIXELS = 16 * 16 }; /* of a target other than the scene's */

struct figure {
    const struct overdraw_sample *sample;
    const struct overdraw_target *target;
    enum overdraw_layer series;
    char *path;
};

static void add_figure(GArray *figures, const char *folder, struct figure figure, const char *name)
{
    g_autofree char *file =
        g_strdup_printf("window%" PRId64 "-frame%06" PRId64 "-%s.png", figure.sample->record.window,
                        figure.sample->record.frame, name);
    figure.path = g_build_filename(folder, file, nullptr);
    g_array_append_val(figures, figure);
}

/* No picture is empty, or the same as another. */
static void add_figures(GArray *figures, const char *folder, const struct overdraw_sample *sample)
{
    const struct overdraw_target *scene = sample->scene;
    if (!scene)
        return;
    bool is_mixed =
        scene->figures[LAYER_OPAQUE].fragments && scene->figures[LAYER_TRANSPARENT].fragments;
    const struct overdraw_target *of_series[SERIES_COUNT] = {
        is_mixed ? scene : nullptr, is_mixed ? scene : nullptr, sample->ui, scene};
    for (int i = 0; i < SERIES_COUNT; i++) {
        enum overdraw_layer series = (LAYER_SCENE + i) % SERIES_COUNT;
        if (of_series[series])
            add_figure(figures, folder, (struct figure){sample, of_series[series], series, nullptr},
                       series_name(series));
    }
    for (unsigned i = 0, number = 0; i < sample->targets->len; i++) {
        const struct overdraw_target *target = sample->targets->pdata[i];
        if (target == scene || !target->figures[LAYER_SCENE].fragments ||
            target->pixels < LEAST_PIXELS)
            continue;
        g_autofree char *name = g_strdup_printf("target%u", ++number);
        add_figure(figures, folder, (struct figure){sample, target, LAYER_SCENE, nullptr}, name);
    }
}

static bool write_figures(struct run *run, const GArray *figures, GError **error)
{
    for (size_t i = 0; i < figures->len; i++) {
        const struct figure *figure = &g_array_index(figures, struct figure, i);
        progress_show("Drawing heatmaps", (double)i, figures->len);
        g_autoptr(GBytes) png =
            heatmap_figure_png(run, figure->sample, figure->target, figure->series);
        progress_clear();
        if (!output_write(figure->path, g_bytes_get_data(png, nullptr), g_bytes_get_size(png),
                          error))
            return false;
        puts(figure->path);
    }
    return true;
}

static void clear_figure(void *figure)
{
    g_free(((struct figure *)figure)->path);
}

static bool write_heatmaps(struct run *run, const char *folder, GError **error)
{
    const GPtrArray *samples = overdraw_samples(run);
    g_autoptr(GArray) figures = g_array_new(false, false, sizeof(struct figure));
    g_array_set_clear_func(figures, clear_figure);
    for (size_t i = 0; i < samples->len; i++)
        add_figures(figures, folder, samples->pdata[i]);
    if (!samples->len)
        return error_set(error,
                         "%s has no overdraw samples; record with --overdraw auto or a frame "
                         "number, or use `gputrace ctl overdraw`",
                         run->trace.path);
    if (!figures->len)
        return error_set(error, "no draw was counted in %s; `gputrace report` says why",
                         run->trace.path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, "cannot create the folder %s: %s", folder, g_strerror(errno));
    return write_figures(run, figures, error);
}

static int overdraw_main(int argc, char **argv)
{
    g_autofree char *folder = nullptr;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "Where the pictures go; created if missing", "FOLDER"},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    if (!folder || !*folder)
        return verb_usage_error("give a folder for the pictures, with -o FOLDER");
    GError *error = nullptr;
    struct run *run = run_open(argv[1], &error);
    if (!run)
        return verb_fail(error);
    if (!run->complete)
        warn_user("%s is incomplete, so samples may be missing", argv[1]);
    write_heatmaps(run, folder, &error);
    run_close(run);
    return error ? verb_fail(error) : EXIT_DONE;
}

VERB(.name = "overdraw", .order = 90, .usage = "TRACE -o FOLDER", .main = overdraw_main,
     .summary = "Draw a heatmap of each frame whose overdraw was sampled",
     .details = "Green is under 3 layers, yellow 3 to 5, and red over 5.")
