/* Checks, clocks and arguments for test programs. Needs only libc. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

[[noreturn]] static inline void check_failed(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    fflush(stdout);
    _exit(1);
}

static inline double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static inline void sleep_ms(double ms)
{
    usleep((useconds_t)(ms * 1000));
}

static inline void spin_ms(double ms)
{
    double end = now_ms() + ms;
    while (now_ms() < end)
        continue;
}

static inline long number_argument(int argc, char **argv, int index, long otherwise)
{
    return index < argc ? strtol(argv[index], nullptr, 10) : otherwise;
}

/* One of the things that a program can be asked to do by name. */
struct test_case {
    const char *name;
    void (*run)(void);
};

#define CASE(function) {#function, function}

/* Runs the case that the first argument names. The list ends with a zeroed case. */
static inline int run_case(const struct test_case *cases, int argc, char **argv)
{
    CHECK(argc > 1);
    while (cases->name && strcmp(cases->name, argv[1]) != 0)
        cases++;
    CHECK(cases->name);
    cases->run();
    return 0;
}
