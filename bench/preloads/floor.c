/*
 * The least that any tracer pays for gputrace's facts. It stands in the way of the commonest calls
 * and only counts them, takes a timestamp after the drawing on each target, and asks the kernel for
 * each frame's CPU time, faults and memory. It keeps nothing.
 */
#include "tests/apps/lib/check.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/resource.h>

#define DRAWS(X) X(glDrawArrays) X(glDrawElements)
// clang-format off
#define OTHER_CALLS(X) \
    X(glEnable) X(glDisable) X(glBlendFunc) X(glDepthMask) X(glDepthFunc) X(glActiveTexture) \
    X(glActiveTextureARB) X(glBindTexture) X(glUseProgram) X(glUniform1i) X(glBindVertexArray) \
    X(glBindBuffer) X(glBufferData) X(glBufferSubData)
// clang-format on
#define MORE_WRAPPED(X) DRAWS(X) OTHER_CALLS(X) X(glBindFramebuffer)
#define BEFORE_SWAP stamp

/* Integer arguments are in registers, so one prototype forwards them all. */
typedef void gl_function(intptr_t, intptr_t, intptr_t, intptr_t);
#define DECLARE(name)         \
    static void *next_##name; \
    gl_function name;
MORE_WRAPPED(DECLARE)
static void stamp(void);

#include "tests/fake/interposer.h"

enum { GL_TIMESTAMP = 0x8E28, GL_QUERY_RESULT = 0x8866, MOST_STAMPS = 64 };
enum { SLOW_READ_PERIOD_NS = 10000000 };

static long draws, other_calls;
static uint32_t queries[2][MOST_STAMPS];
static int frame, stamps[2];
static void (*query_counter)(uint32_t, uint32_t), (*get_result)(uint32_t, uint32_t, uint64_t *);

#define WRAPPER(name, before)                                      \
    void name(intptr_t a, intptr_t b, intptr_t c, intptr_t d)      \
    {                                                              \
        before;                                                    \
        ((gl_function *)next_of(&next_##name, #name))(a, b, c, d); \
    }
#define COUNT_DRAW(name) WRAPPER(name, draws++)
#define COUNT_OTHER(name) WRAPPER(name, other_calls++)
DRAWS(COUNT_DRAW)
OTHER_CALLS(COUNT_OTHER)
WRAPPER(glBindFramebuffer, stamp())

static void stamp(void)
{
    if (!draws || stamps[frame % 2] == MOST_STAMPS)
        return;
    draws = 0;
    if (!query_counter) {
        lookup_function *find = next_dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXGetProcAddress");
        ((void (*)(int, void *))find("glGenQueries"))(2 * MOST_STAMPS, queries);
        query_counter = find("glQueryCounter");
        get_result = find("glGetQueryObjectui64v");
    }
    query_counter(queries[frame % 2][stamps[frame % 2]++], GL_TIMESTAMP);
}

static void ask_the_kernel(void)
{
    static int memory, run_delay;
    static int64_t read_ns;
    struct timespec time;
    struct rusage usage;
    char text[128];
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    getrusage(RUSAGE_THREAD, &usage);
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now_ns = time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
    if (now_ns - read_ns < SLOW_READ_PERIOD_NS)
        return;
    if (!read_ns) {
        memory = open("/proc/thread-self/statm", O_RDONLY | O_CLOEXEC);
        run_delay = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    }
    read_ns = now_ns;
    CHECK(pread(memory, text, sizeof text, 0) > 0 && pread(run_delay, text, sizeof text, 0) > 0);
}

static void swapped(void)
{
    uint64_t result;
    for (frame++; stamps[frame % 2];)
        get_result(queries[frame % 2][--stamps[frame % 2]], GL_QUERY_RESULT, &result);
    ask_the_kernel();
}
