/* What a frame measured, in a form that can be compared with the window's usual frame. */
#pragma once

#include "analyzer/run/run.h"

enum meter {
    /* Times that do not overlap, and add up to the frame's active time. */
    TIME_COMPILE,
    TIME_FIRST_USE,
    TIME_TEXTURE,
    TIME_BUFFER,
    TIME_SYNC,
    TIME_DRAW,
    TIME_DEFERRED, /* queries, and waits for a threaded driver */
    TIME_SWAP,
    TIME_RUNNING,
    TIME_BLOCKED,
    TIME_RUNNABLE,
    TIME_UNSPLIT, /* outside GL, with no CPU time to divide it by */
    TIME_METERS,

    /* The work asked of GL, for all the windows that the thread drew in the frame. */
    WORK_GPU_US = TIME_METERS, /* with that of other threads' windows; NAN if unmeasured */
    WORK_DRAWS,
    WORK_VERTICES,
    WORK_NEW_STATES,
    WORK_TEXTURE_BYTES,
    WORK_BUFFER_BYTES,
    WORK_SYNC_CALLS,

    OTHER_THREADS_CPU_US, /* NAN if unmeasured */
    THREAD_CPU_US,
    SWAP_CPU_US,
    CALLS_ASLEEP_US,
    MINOR_FAULTS,
    MAJOR_FAULTS,
    METERS
};

struct usage {
    double of[METERS];
};

/* A stretch of one window's frames, and what is needed to read them. */
struct setting {
    struct run *run;
    const struct window *window;
    bool threaded;       /* GL calls run later, on a thread of the driver's */
    bool software;       /* the GPU is this process's own threads */
    GPtrArray *siblings; /* other windows with frames at that time */
};

void setting_init(struct setting *setting, struct run *run, const struct window *window,
                  struct span frames);
void setting_finish(struct setting *setting);

struct usage usage_of(const struct setting *setting, size_t index);
/* Each meter's median over the frames before a hitch; at a window's start, those after it. */
struct usage usage_usual(const struct setting *setting, struct span hitch);
/* GPU time; if that was not measured on a software renderer, the CPU time that may have been it. */
double usage_gpu_work(const struct setting *setting, const struct usage *usage);
/* Takes every time at face value, except that the GPU's time explains sleep in draws and the swap.
 */
struct breakdown usage_split(const struct setting *setting, const struct usage *usage);
