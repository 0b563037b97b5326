#include "analyzer/causes/cause.h"

static const struct {
    const char *name, *phrase;
} causes[CAUSE_COUNT] = {
    [CAUSE_SHADER_COMPILE] = {"shader_compile", "compiling shaders"},
    [CAUSE_SHADER_FIRST_USE] = {"shader_first_use", "the first use of programs"},
    [CAUSE_TEXTURE_UPLOAD] = {"texture_upload", "texture uploads"},
    [CAUSE_BUFFER_UPLOAD] = {"buffer_upload", "buffer uploads"},
    [CAUSE_GPU_SYNC] = {"gpu_sync", "readbacks and other waits for the GPU"},
    [CAUSE_GPU_BOUND] = {"gpu_bound", "the GPU's work"},
    [CAUSE_DRAW_SUBMIT] = {"draw_submit", "draw calls"},
    [CAUSE_PRESENT] = {"present", "the swap, with the GPU idle"},
    [CAUSE_APP_CPU] = {"app_cpu", "the app's own code"},
    [CAUSE_APP_BLOCKED] = {"app_blocked", "the render thread being blocked outside GL"},
    [CAUSE_DESCHEDULED] = {"descheduled", "waiting for a core"},
    [CAUSE_UNKNOWN] = {"unknown", "nothing that was measured"},
};

const char *cause_name(enum cause cause)
{
    return causes[cause].name;
}

const char *cause_phrase(enum cause cause)
{
    return causes[cause].phrase;
}

enum cause breakdown_largest(const struct breakdown *breakdown, enum cause except)
{
    enum cause largest = CAUSE_UNKNOWN;
    double most = except == CAUSE_UNKNOWN ? 0 : breakdown->us[CAUSE_UNKNOWN];
    for (enum cause cause = 0; cause < CAUSE_UNKNOWN; cause++)
        if (cause != except && breakdown->us[cause] > most)
            most = breakdown->us[largest = cause];
    return largest;
}

double breakdown_total(const struct breakdown *breakdown)
{
    double total = 0;
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        total += breakdown->us[cause];
    return total;
}

void breakdown_add(struct breakdown *sum, const struct breakdown *more)
{
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        sum->us[cause] += more->us[cause];
}
