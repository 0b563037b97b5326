/* The mean overdraw of a scene's first sampled frame, and what each program adds to it. */
#include "analyzer/gate/measure.h"
#include "analyzer/overdraw/samples.h"
#include "analyzer/shaders/names.h"

static void add_programs(struct run *run, struct figures *figures,
                         const struct overdraw_target *target)
{
    for (size_t i = 0; i < target->programs->len; i++) {
        const struct record_overdraw_program *row =
            &g_array_index(target->programs, struct record_overdraw_program, i);
        if (row->layer != LAYER_UI)
            share_add(figures, METRIC_OVERDRAW, "shader", program_title(run, row->program),
                      measured(row->fragments) / target->pixels);
    }
}

void measure_overdraw(const struct measurement *measurement)
{
    const GPtrArray *samples = overdraw_samples(measurement->run);
    for (size_t i = 0; i < samples->len; i++) {
        const struct overdraw_sample *sample = samples->pdata[i];
        const struct window *window = run_window(measurement->run, sample->record.window);
        const struct frame *frame = window ? window_frame(window, sample->record.frame) : nullptr;
        struct tally *tally = tally_of(measurement, window, frame);
        if (!tally || !sample->scene || !isnan(tally->figures->values[METRIC_OVERDRAW]))
            continue;
        tally->figures->values[METRIC_OVERDRAW] =
            sample->scene->figures[LAYER_SCENE].fragments / sample->scene->pixels;
        tally->figures->overdraw_frame = measured(sample->record.frame);
        if (measurement->with_shares)
            add_programs(measurement->run, tally->figures, sample->scene);
    }
}
