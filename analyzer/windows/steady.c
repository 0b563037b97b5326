#include "analyzer/windows/steady.h"

struct frame_sums steady_sums(const struct window *window)
{
    struct frame_sums sums = {};
    for (size_t i = 0; i < window->scene_count; i++)
        if (!g_str_equal(window->scenes[i]->name, SCENE_STARTUP))
            sums_merge(&sums, &window->scenes[i]->sums);
    return sums.frames ? sums : window->sums;
}

double steady_gpu_mean_us(const struct window *window)
{
    double sum = 0, count = 0;
    for (size_t i = window->startup_frames < window->frame_count ? window->startup_frames : 0;
         i < window->frame_count; i++) {
        sum += fmax(window->frames[i].gpu_us, 0);
        count += !isnan(window->frames[i].gpu_us);
    }
    return sum / count;
}
