#include "analyzer/passes/growth.h"
#include "tests/support/report_asserts.h"

enum { MS = 1000, SKY = 11, MIST = 12 };

static struct builder trace;

static void start(void)
{
    builder_init(&trace, "");
    BUILDER_ADD(&trace, pass_info, .id = SKY, .traits = PASS_COLOR, .group = text_of("sky"));
    BUILDER_ADD(&trace, pass_info, .id = MIST, .traits = PASS_COLOR, .group = text_of("mist"));
}

/* The swap waits for the GPU. A pass with no time is absent. */
static void add_frame(int64_t sky_us, int64_t mist_us, bool times_passes)
{
    int64_t gpu_us = sky_us + mist_us, frame = trace.next_frame[1];
    builder_frame(&trace,
                  (struct record_frame){.interval_us = gpu_us + MS,
                                        .thread_cpu_us = MS,
                                        .swap_us = gpu_us,
                                        .sleeps = 1,
                                        .swap_off_cpu_us = gpu_us,
                                        .gpu_segments = 1 + !!mist_us},
                  0);
    for (int64_t pass = SKY; pass <= (mist_us ? MIST : SKY); pass++) {
        BUILDER_ADD(&trace, pass, .window = 1, .frame = frame, .pass = pass, .draws = 1);
        BUILDER_ADD(&trace, gpu_segment, .window = 1, .frame = frame, .pass = times_passes * pass,
                    .busy_us = pass == SKY ? sky_us : mist_us);
    }
}

static struct pass_growth growth_of_one_slow_frame(int64_t usual_mist_us, int64_t sky_us,
                                                   int64_t mist_us, bool times_passes)
{
    start();
    for (int i = 0; i < 81; i++)
        add_frame(i == 40 ? sky_us : 4 * MS, i == 40 ? mist_us : usual_mist_us, times_passes);
    struct run *run = builder_run(&trace);
    assert_int_equal(run->hitch_count, 1);
    assert_int_equal(run->hitches->verdict.cause, CAUSE_GPU_BOUND);
    return pass_that_grew(run, run->hitches);
}

TEST(the_pass_whose_time_grew_is_named)
{
    struct pass_growth growth = growth_of_one_slow_frame(MS, 4 * MS, 81 * MS, true);
    assert_string_equal(growth.evidence, "pass 'mist': 81 ms of GPU time a frame, usually 1.0 ms");
    builder_finish(&trace);
}

TEST(without_pass_times_a_new_pass_is_named)
{
    assert_string_equal(growth_of_one_slow_frame(0, 4 * MS, 80 * MS, false).name, "mist");
    builder_finish(&trace);
}

TEST(no_pass_is_blamed_when_nothing_shows_which)
{
    assert_null(growth_of_one_slow_frame(MS, 4 * MS, 80 * MS, false).name);
    builder_finish(&trace);
}

TEST(no_pass_is_blamed_when_all_grew_alike)
{
    assert_null(growth_of_one_slow_frame(4 * MS, 44 * MS, 44 * MS, true).name);
    builder_finish(&trace);
}

TEST(a_rare_pass_is_averaged_over_its_own_frames)
{
    start();
    for (int i = 0; i < 100; i++)
        add_frame(4 * MS, i % 10 ? 0 : 2 * MS, true);
    const cJSON *mist = item_at(builder_report(&trace), "passes", 1);
    assert_number(mist, "frames", 10);
    assert_number(mist, "gpu_ms", 2);
    assert_number(mist, "gpu_share", 20.0 / 420);
    builder_finish(&trace);
}

TEST(a_long_trace_read_in_slices_has_the_same_sums)
{
    start();
    for (int i = 0; i < 3000; i++) {
        add_frame(4 * MS, 2 * MS, true);
        builder_flush(&trace);
        BUILDER_ADD(&trace, pass, .window = 1, .frame = i, .pass = MIST, .draws = 2);
    }
    const cJSON *mist = item_at(builder_report(&trace), "passes", 1);
    assert_number(mist, "frames", 3000);
    assert_number(mist, "gpu_frames", 3000);
    assert_number(mist, "draws", 3);
    builder_finish(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pass_whose_time_grew_is_named),
        cmocka_unit_test(without_pass_times_a_new_pass_is_named),
        cmocka_unit_test(no_pass_is_blamed_when_nothing_shows_which),
        cmocka_unit_test(no_pass_is_blamed_when_all_grew_alike),
        cmocka_unit_test(a_rare_pass_is_averaged_over_its_own_frames),
        cmocka_unit_test(a_long_trace_read_in_slices_has_the_same_sums),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
