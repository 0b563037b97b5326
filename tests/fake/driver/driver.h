/* What the parts of the fake driver share. ../README.md says how it behaves. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define NEVER INT64_MAX
enum { GL_GPU_DISJOINT_EXT = 0x8FBB };

#define SETTINGS(X)                  \
    X(VERTEX_US, 0)                  \
    X(IN_FLIGHT, 2)                  \
    X(EAGER, 0)                      \
    X(NO_TIMER, 0)                   \
    X(COUNTER_BITS, 64)              \
    X(CLOCK_START_NS, 1000000000000) \
    X(DRIFT_PPM, 0)                  \
    X(DISJOINT_AT, NEVER)            \
    X(MUTE_FROM, NEVER)              \
    X(MUTE_UNTIL, NEVER)             \
    X(LOST_AT, NEVER)                \
    X(HANG_AT, NEVER)                \
    X(HANG_MS, 3000)

extern struct settings {
#define FIELD(name, otherwise) int64_t name;
    SETTINGS(FIELD)
#undef FIELD
} settings;

#define COUNTS(X)                                                              \
    X(swaps)                                                                   \
    X(timestamps)                                                              \
    X(most_queries)          /* alive at once in one context */                \
    X(blocking_reads)        /* of a result that had not arrived */            \
    X(errors)                /* calls that a real driver would have refused */ \
    X(error_reads)           /* glGetError and eglGetError */                  \
    X(calls_without_context) /* among those that the driver implements */      \
    X(most_in_flight)        /* unfinished frames of one surface, after a swap */

extern struct counts {
#define FIELD(name) _Atomic long name;
    COUNTS(FIELD)
#undef FIELD
} counts;

/* A query or a fence: a point in a context's stream of work. */
struct mark {
    bool alive, issued, muted, pending;
    int64_t ns; /* while pending, from the start of its batch; then, when the GPU passes it */
    uint64_t skew_ns;
};

struct context {
    bool gles, destroyed, current, disjoint_seen, made_after_loss, reset_seen;
    GLenum error;
    int64_t batch_ns;   /* work that is not yet submitted */
    int64_t done_ns;    /* when the submitted work ends */
    struct mark *marks; /* by name */
    GLuint *pending;
    GLuint mark_count, pending_count, alive_count, first_free;
};

extern thread_local struct context *current __attribute__((tls_model("initial-exec")));

/* The current context. With none, the call is counted and acts on a spare one. */
struct context *context_for_call(void);
void refuse(GLenum error);
void raise_to(_Atomic long *most, long value);
bool context_is_lost(void);

int64_t now_ns(void);
void sleep_until(int64_t ns);
/* The GPU's counter, at a time on the CPU's clock. */
uint64_t gpu_clock(int64_t ns, uint64_t skew_ns);
uint64_t gpu_skew_ns(void);
/* Hands the batch to the GPU, and returns when it will be done. */
int64_t submit(struct context *context);

#pragma GCC visibility pop
