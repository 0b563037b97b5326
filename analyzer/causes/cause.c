#include "analyzer/run/run.h"

const char *cause_name(enum cause cause)
{
    static const char *const names[CAUSE_COUNT] = {
        "shader_compile", "shader_first_use", "texture_upload", "buffer_upload",
        "gpu_sync",       "gpu_bound",        "draw_submit",    "present",
        "app_cpu",        "app_blocked",      "descheduled",    "unknown"};
    return names[cause];
}

struct breakdown causes_of_frame(struct run *run, const struct window *window, size_t index)
{
    struct record_frame frame = run_frame_record(run, window, index);
    struct breakdown split = {{
        [CAUSE_SHADER_COMPILE] = measured_or_zero(frame.compile_us),
        [CAUSE_SHADER_FIRST_USE] = measured_or_zero(frame.first_use_us),
        [CAUSE_TEXTURE_UPLOAD] = measured_or_zero(frame.texture_us),
        [CAUSE_BUFFER_UPLOAD] = measured_or_zero(frame.buffer_us),
        [CAUSE_GPU_SYNC] = measured_or_zero(frame.sync_us),
        [CAUSE_DRAW_SUBMIT] = measured_or_zero(frame.draw_us),
    }};
    double rest = (double)window->frames[index].active_us;
    for (int cause = 0; cause < CAUSE_UNKNOWN; cause++)
        rest -= split.us[cause];
    split.us[CAUSE_UNKNOWN] = fmax(rest, 0);
    return split;
}

void causes_judge(struct run *run)
{
    for (struct hitch *hitch = run->hitches; hitch < run->hitches + run->hitch_count; hitch++) {
        struct verdict *verdict = &hitch->verdict;
        verdict->grew = causes_of_frame(run, hitch->window, hitch->first);
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            if (verdict->grew.us[cause] > verdict->grew.us[verdict->cause])
                verdict->cause = cause;
        verdict->cause_us = verdict->grew.us[verdict->cause];
        verdict->lost_us = hitch->us - hitch->budget_us * (double)hitch->count;
    }
}

void causes_finish(struct run *run)
{
    g_free(run->causes);
}
