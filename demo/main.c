// gputrace-demo: an ordinary OpenGL app that stutters on request. See docs/demo.md.
#include "demo/annotate.h"
#include "demo/capture.h"
#include "demo/counts.h"
#include "demo/mist.h"
#include "demo/options.h"
#include "demo/pace.h"
#include "demo/renderer.h"
#include "demo/waste.h"
#include "demo/windows.h"

enum { HEAVY_WINDOW_MILLION_SAMPLES = 12, CHURNED_BUFFERS = 8, CHURNED_BYTES = 16384 };

// What happens once a frame, however many windows there are, falls to the first of them.
static void work_before_drawing(const struct options *options, const struct moment *moment)
{
    static const struct scene *announced;
    if (moment->scene != announced) {
        announced = moment->scene;
        annotate_scene(announced->name);
    }
    waste_cpu(options->cpu_work);
    if (options->leak)
        waste_leak_texture();
    if (options->churn)
        waste_churn_buffers(CHURNED_BUFFERS, CHURNED_BYTES);
    faults_strike(options->faults, options->fault_count, moment->frame, FAULT_BEFORE_DRAWING);
}

static void work_after_drawing(const struct options *options, const struct moment *moment)
{
    faults_strike(options->faults, options->fault_count, moment->frame, FAULT_AFTER_DRAWING);
    if (options->readback)
        capture_read();
    if (options->screenshot && moment->frame == moment->frames - 1)
        capture_save(options->screenshot);
}

static void draw_window(const struct options *options, const struct moment *moment, int index)
{
    windows_select(index);
    if (index == 0)
        work_before_drawing(options, moment);
    if (index + 1 == options->heavy_window)
        mist_queue(HEAVY_WINDOW_MILLION_SAMPLES);
    renderer_draw(moment, TAU * index / options->windows);
    if (index == 0)
        work_after_drawing(options, moment);
    windows_swap(index);
}

int main(int argc, char **argv)
{
    struct options options;
    options_parse(&options, argc, argv);

    windows_open(options.windows, options.width, options.height);
    annotate_init(options.labels);
    renderer_init(options.width, options.height, options.particles);
    capture_init(options.width, options.height);

    for (int frame = 0; frame < options.frames && !windows_quit_requested(); frame++) {
        if (options.fps)
            pace_limit(options.fps);
        struct moment moment = scene_moment(frame, options.frames);
        for (int index = 0; index < options.windows; index++)
            draw_window(&options, &moment, index);
        counts_add(COUNTS_FRAMES);
    }

    capture_finish();
    windows_close();
    counts_print();
    return 0;
}
