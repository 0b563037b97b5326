#include "tests/support/report_asserts.h"

static struct builder builder;

static void restart(const char *options)
{
    builder_finish(&builder);
    builder_init(&builder, options);
}

static const char *finding(const char *id)
{
    return finding_text(builder_report(&builder), id);
}

/* One thread draws two windows in turn, and then sleeps. */
static void add_rounds(const int64_t *cpu_us, const int64_t *gpu_us, int64_t sleep_us)
{
    int64_t round_us = cpu_us[0] + cpu_us[1] + sleep_us;
    BUILDER_ADD(&builder, window, .id = 2, .title = text_of("Map\x1b"));
    for (int i = 0; i < 100; i++) {
        int64_t work_us = cpu_us[i % 2] + (i % 2 ? sleep_us : 0);
        builder_frame(&builder,
                      (struct record_frame){.window = 1 + i % 2,
                                            .interval_us = round_us,
                                            .end_us = MAX(builder.now_us, round_us) + work_us,
                                            .work_us = work_us,
                                            .work_cpu_us = cpu_us[i % 2],
                                            .thread_cpu_us = round_us - sleep_us},
                      gpu_us[i % 2]);
    }
}

TEST(a_slow_window_is_named)
{
    restart("");
    add_rounds((int64_t[]){4000, 36000}, (int64_t[]){3000, 1000}, 0);
    assert_contains(finding("slow_window"), "window 2 'Map\\x1b' makes window 1 late");
    assert_contains(finding("slow_window"), "90% of their thread's time");
    assert_number(item_at(builder_report(&builder), "windows", 1), "cpu_share", 0.9);
    assert_number(item_at(builder_report(&builder), "windows", 1), "gpu_share", 0.25);
}

TEST(no_window_is_blamed_without_cause)
{
    static const int64_t cases[][3] = {
        {20000, 21000, 0}, {1000, 9000, 0}, {1000, 2000, 47000}}; /* even; in time; capped */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        restart("");
        add_rounds(cases[i], (int64_t[]){UNMEASURED, UNMEASURED}, cases[i][2]);
        assert_string_equal(finding("slow_window"), "");
        assert_json_null(item_at(builder_report(&builder), "windows", 0), "gpu_share");
        assert_json_null(item_at(builder_report(&builder), "windows", 0), "in_flight");
    }
}

/* Frames of 20 ms, each with one pass that is submitted at the swap. */
static void add_passes(int frames, int64_t busy_us, int64_t lag_us)
{
    BUILDER_ADD(&builder, pass_info, .id = 7, .group = text_of("fog"));
    while (frames--) {
        int64_t frame = builder_frame(
            &builder, (struct record_frame){.interval_us = 20000, .gpu_segments = 1}, 0);
        BUILDER_ADD(&builder, gpu_segment, .window = 1, .frame = frame, .pass = 7,
                    .submit_us = 20000, .busy_us = busy_us, .lag_us = lag_us);
    }
}

TEST(a_deep_queue)
{
    restart("");
    add_passes(200, 10000, 90000);
    assert_number(item_at(builder_report(&builder), "windows", 0), "in_flight.max", 5);
    assert_number(item_at(builder_report(&builder), "windows", 0), "latency_ms.p50", 90);
    assert_contains(finding("deep_queue"), "finished 90 ms after its swap");
    restart("");
    add_passes(200, 10000, 55000);
    assert_string_equal(finding("deep_queue"), "");
}

TEST(watchdog_risks)
{
    restart("");
    add_passes(40, 1000, 1000);
    add_passes(4, 18000, 18000);
    add_passes(1, 1000, 1000);
    add_passes(4, 900000, 900000);
    assert_string_equal(finding("pass_over_budget"), "");
    assert_string_equal(finding("watchdog_risk"), "");
    restart("");
    add_passes(40, 1000, 1000);
    add_passes(5, 18000, 18000);
    add_passes(1, 1500000, 1500000);
    assert_contains(finding("pass_over_budget"), "6 frames running from frame 40");
    assert_contains(finding("watchdog_risk"), "'fog', kept the GPU busy for 1.5 s in frame 45");
}

TEST(a_hang_is_told_once)
{
    restart("");
    builder_steady(&builder, 40, 10000);
    for (int64_t us = 2000000; us <= 8000000; us *= 2)
        BUILDER_ADD(&builder, event, .time_us = builder.now_us + us, .kind = EVENT_HANG,
                    .window = 1, .id = BUILDER_THREAD, .value = us, .text = text_of("glFinish"));
    assert_contains(finding("hang"), "'game' hung in glFinish for at least 8.0 s in frame 40");
    assert_length(builder_report(&builder), "findings", 1);
}

static void add_documents(bool release, int frames_apart)
{
    for (int id = 2; id < 10; id++) {
        BUILDER_ADD(&builder, context, .id = id, .time_us = builder.now_us + 1);
        builder_frame(&builder,
                      (struct record_frame){.window = id, .context = id, .interval_us = 1000}, 0);
        for (int kind = EVENT_CONTEXT_RELEASED; release && kind <= EVENT_WINDOW_RELEASED; kind++)
            BUILDER_ADD(&builder, event, .time_us = builder.now_us, .kind = kind, .window = id,
                        .id = id);
        builder_steady(&builder, frames_apart, 10000);
    }
    builder_steady(&builder, 50, 10000);
}

TEST(only_a_growing_pile_is_never_released)
{
    restart("");
    add_documents(false, 20);
    assert_contains(finding("contexts_never_released"), "Of 9 contexts, 7 fell");
    assert_contains(finding("windows_never_released"), "Of 9 windows, 7 fell");
    for (int release = 0; release < 2; release++) {
        restart("");
        add_documents(release, release ? 20 : 0);
        assert_string_equal(finding("contexts_never_released"), "");
        assert_string_equal(finding("windows_never_released"), "");
    }
}

TEST(a_turn_that_the_governor_gave_is_no_hitch)
{
    restart("priority=1:low\n");
    for (int i = 0; i < 100; i++) {
        if (i == 60)
            BUILDER_ADD(&builder, event, .time_us = builder.now_us, .kind = EVENT_GOVERNOR,
                        .window = 1, .id = GOVERNOR_TURN, .value = 80000);
        builder_frame(&builder,
                      (struct record_frame){.interval_us = i == 60 ? 90000 : 10000,
                                            .flags = i == 60 ? 0 : FRAME_GOVERNED},
                      0);
    }
    assert_length(builder_report(&builder), "hitches", 0);
    assert_contains(finding("governor_skipped"), "left out 99 of 100 frames");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_window_is_named),
        cmocka_unit_test(no_window_is_blamed_without_cause),
        cmocka_unit_test(a_deep_queue),
        cmocka_unit_test(watchdog_risks),
        cmocka_unit_test(a_hang_is_told_once),
        cmocka_unit_test(only_a_growing_pile_is_never_released),
        cmocka_unit_test(a_turn_that_the_governor_gave_is_no_hitch),
    };
    builder_init(&builder, "");
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    builder_finish(&builder);
    return failures;
}
