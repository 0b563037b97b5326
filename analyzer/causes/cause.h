/* Where a frame's time went, and which part of it made a hitch. docs/causes.md has the rules. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct run;
struct window;

enum cause {
    CAUSE_SHADER_COMPILE,
    CAUSE_SHADER_FIRST_USE,
    CAUSE_TEXTURE_UPLOAD,
    CAUSE_BUFFER_UPLOAD,
    CAUSE_GPU_SYNC,
    CAUSE_GPU_BOUND,
    CAUSE_DRAW_SUBMIT,
    CAUSE_PRESENT,
    CAUSE_APP_CPU,
    CAUSE_APP_BLOCKED,
    CAUSE_DESCHEDULED,
    CAUSE_UNKNOWN,
    CAUSE_COUNT
};

const char *cause_name(enum cause cause);   /* "shader_compile" */
const char *cause_phrase(enum cause cause); /* "compiling shaders" */

struct breakdown {
    double us[CAUSE_COUNT];
};

/* Give CAUSE_COUNT to leave none out. CAUSE_UNKNOWN if all are 0. */
enum cause breakdown_largest(const struct breakdown *breakdown, enum cause except);
double breakdown_total(const struct breakdown *breakdown);
void breakdown_add(struct breakdown *sum, const struct breakdown *more);

struct verdict {
    enum cause cause;
    double cause_us;       /* how much that cause grew */
    double lost_us;        /* the hitch's time beyond as many usual frames */
    struct breakdown grew; /* against the window's usual frame */
    struct {
        float minor_faults, major_faults, other_threads_cpu_us;
    } extra;           /* against as many usual frames */
    float gpu_work_us; /* with that of other windows */
    bool echo;         /* the same stall is also a hitch of an earlier window on this thread */
};

/* Splits any frame's active time. The parts add up to it, and agree with its hitch's verdict. */
struct breakdown causes_of_frame(struct run *run, const struct window *window, size_t index);

/* For run_open and run_close. */
void causes_judge(struct run *run);
void causes_finish(struct run *run);
