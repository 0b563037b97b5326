/* Writes synthetic runs of one small game to a scratch folder, for the tests of the gates. */
#pragma once

#include "tests/support/builder.h"

/* How a run differs from the usual: 100 frames of 10 ms in `menu`, and as many in `boss`. A frame
 * has 4 ms in the app, 2 ms in 30 draws of the passes `world` and `sparks`, and 3 ms of GPU time.
 */
struct variation {
    double started_s;  /* the first run's start; the others follow a minute apart */
    double machine;    /* how much slower the machine runs: 0.2 for a fifth */
    int boss_frames;   /* 0 for the usual, -1 for no such scene */
    int startup_stall; /* the frame of a hitch that lengthens startup */
    /* In `boss` only: */
    int app_us, sleep_us, spark_gpu_us, spark_vertices, sync_calls, leaked_textures; /* a frame */
    int first_frame_upload, new_shaders, stall_ms;
    /* In the whole run: */
    int menu_upload_frame; /* of a 1 MiB texture */
    bool dies, no_gpu_times;
    const char *boss_name, *renderer, *options;
};

/* For cmocka: a test starts in an empty folder, which is removed afterwards. */
int scratch_enter(void **state);
int scratch_leave(void **state);
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

/* RUNS("new", 10, .app_us = 400) writes new/0.gputrace and so on. Each has its own 1% of noise. */
#define RUNS(folder, count, ...) write_runs(folder, count, (struct variation){__VA_ARGS__})
void write_runs(const char *folder, int count, struct variation variation);
void write_file(const char *path, struct text bytes);
