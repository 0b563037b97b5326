#include "tests/support/report_asserts.h"

static struct builder trace;

static const cJSON *first_window(void)
{
    return item_at(builder_report(&trace), "windows", 0);
}

static void settle(const char *options)
{
    builder_init(&trace, options);
    builder_steady(&trace, 40, 10000);
}

TEST(fps_is_frames_over_time)
{
    builder_init(&trace, "");
    for (int i = 0; i < 1000; i++)
        builder_steady(&trace, 1, i % 2 ? 4000 : 1000);
    assert_number(first_window(), "fps.avg", 400);
    assert_number(first_window(), "frame_ms.mean", 2.5);
    assert_number(first_window(), "gpu_ms.max", 0.4);
    assert_number(first_window(), "draws", 10000);
    assert_true(cJSON_IsTrue(json_get(trace.report, "complete")));
    builder_finish(&trace);
}

TEST(lows_are_means_of_the_slowest_frames)
{
    settle("");
    builder_steady(&trace, 1, 110000);
    builder_steady(&trace, 959, 10000);
    assert_number(first_window(), "fps.low_1", 50);
    assert_number(first_window(), "fps.low_0_1", 1000 / 110.0);
    assert_number(first_window(), "frame_ms.p99", 10);
    assert_number(item_at(first_window(), "histogram", 0), "frames", 999);
    builder_finish(&trace);
}

TEST(startup_is_counted_but_kept_apart)
{
    builder_init(&trace, "");
    builder_scene(&trace, 1, "menu");
    builder_steady(&trace, 1, 500000);
    builder_steady(&trace, 9, 10000);
    builder_steady(&trace, 1, 200000);
    builder_steady(&trace, 50, 10000);
    builder_frame(&trace,
                  (struct record_frame){.interval_us = 90000, .flags = FRAME_OVERDRAW_SAMPLED}, 0);
    BUILDER_ADD(&trace, leftover, .window = 1, .draws = 3);
    assert_number(first_window(), "frames", 62);
    assert_number(first_window(), "draws", 613);
    assert_number(first_window(), "frame_ms.max", 10);
    assert_length(trace.report, "hitches", 0);
    assert_length(trace.report, "startup_hitches", 2);
    assert_text(item_at(trace.report, "scenes", 0), "name", "startup");
    assert_number(item_at(trace.report, "scenes", 0), "draws", 110);
    assert_number(item_at(trace.report, "scenes", 1), "draws", 500);
    builder_finish(&trace);
}

TEST(thresholds_are_per_scene)
{
    settle("hard=2,menu:10\n");
    for (int visit = 0; visit < 4; visit++) {
        builder_scene(&trace, 1 + visit % 2, visit % 2 ? "boss" : "menu");
        builder_steady(&trace, 1, 100000 + visit);
        builder_steady(&trace, 9, 10000);
    }
    assert_length(builder_report(&trace), "hitches", 2);
    assert_text(item_at(trace.report, "hitches", 0), "scene", "boss");
    assert_number(item_at(trace.report, "hitches", 0), "frame", 70);
    assert_number(first_window(), "lone_slow_frames", 2);
    assert_length(trace.report, "scenes", 3);
    assert_number(item_at(trace.report, "scenes", 2), "frames", 20);
    assert_number(item_at(trace.report, "scenes", 2), "hitches", 2);
    builder_finish(&trace);
}

TEST(a_stall_split_over_two_frames_is_one_hitch)
{
    settle("");
    builder_steady(&trace, 2, 28000);
    builder_steady(&trace, 5, 10000);
    const cJSON *hitch = item_at(builder_report(&trace), "hitches", 0);
    assert_number(hitch, "frames", 2);
    assert_number(hitch, "ms", 56);
    assert_number(hitch, "gpu_ms", 5.6);
    builder_finish(&trace);
}

TEST(idling_pausing_and_governing_are_no_hitches)
{
    settle("");
    builder_frame(&trace, (struct record_frame){.interval_us = 5010000, .idle_us = 5000000}, 0);
    builder_frame(&trace, (struct record_frame){.interval_us = 110000, .own_us = 100000}, 0);
    BUILDER_ADD(&trace, event, .time_us = trace.now_us + 5000, .kind = EVENT_PAUSE,
                .value = 2000000);
    builder_steady(&trace, 1, 2010000);
    assert_length(builder_report(&trace), "hitches", 0);
    assert_number(first_window(), "excused_ms", 7100);
    builder_finish(&trace);
}

TEST(gpu_time_needs_all_its_segments)
{
    settle("");
    for (int arrived = 2; arrived; arrived--) {
        int64_t frame = builder_frame(
            &trace, (struct record_frame){.interval_us = 10000, .gpu_segments = 2}, 0);
        builder_flush(&trace);
        for (int i = 0; i < arrived; i++)
            BUILDER_ADD(&trace, gpu_segment, .window = 1, .frame = frame,
                        .busy_us = 8000 / arrived / arrived);
    }
    assert_number(first_window(), "gpu_ms.max", 4);
    assert_true(isnan(trace.run->windows[0]->frames[41].gpu_us));
    builder_finish(&trace);
}

TEST(no_gpu_times_give_null_and_a_reason)
{
    builder_init(&trace, "");
    for (int i = 0; i < 2; i++)
        builder_frame(&trace,
                      (struct record_frame){.interval_us = 100, .gpu_missing = GPU_NO_EXTENSION},
                      UNMEASURED);
    assert_json_null(first_window(), "gpu_ms");
    g_autofree char *text = builder_report_text(&trace);
    assert_contains(text, "No GPU time for 2 frames: the driver has no timestamp queries.");
    builder_finish(&trace);
}

TEST(a_snapshot_has_its_hitch_and_no_startup)
{
    for (int context = 0; context <= 30; context += 10) {
        builder_init(&trace, "");
        trace.next_frame[1] = 500 - context;
        BUILDER_ADD(&trace, snapshot, .trigger = SNAPSHOT_HITCH, .window = 1, .frame = 500);
        builder_steady(&trace, context, 50000);
        builder_steady(&trace, 2, 400000);
        builder_steady(&trace, context, 50000);
        assert_length(builder_report(&trace), "hitches", 1);
        assert_number(item_at(trace.report, "hitches", 0), "frame", 500);
        assert_number(item_at(trace.report, "hitches", 0), "frames", 2);
        assert_number(first_window(), "startup_frames", 0);
        assert_true(trace.run->complete);
        builder_finish(&trace);
    }
}

TEST(caps_and_vsync_are_recognised)
{
    const struct record_frame frames[] = {
        {.interval_us = 33333, .thread_cpu_us = 5000},
        {.interval_us = 16667, .thread_cpu_us = 5000, .swap_us = 11667, .swap_off_cpu_us = 11667},
        {.interval_us = 16667}};
    const char *const expected[] = {"cap", "vsync", ""};
    for (int kind = 0; kind < 3; kind++) {
        builder_init(&trace, "");
        BUILDER_ADD(&trace, window, .id = 1, .swap_interval = 1);
        for (int i = 0; i < 100; i++)
            builder_frame(&trace, frames[kind], 1000);
        assert_text(first_window(), "pacing", expected[kind]);
        assert_length(trace.report, "hitches", 0);
        builder_finish(&trace);
    }
}

TEST(a_steadily_slow_game_has_a_reason_but_no_hitch)
{
    builder_init(&trace, "");
    for (int i = 0; i < 100; i++)
        builder_frame(&trace, (struct record_frame){.interval_us = 50000, .swap_us = 40000}, 45000);
    assert_length(builder_report(&trace), "hitches", 0);
    assert_contains(finding_text(trace.report, "slow_scene"),
                    "takes 50 ms, where 60 FPS allows 16.7 ms; 80% of it goes to the GPU's work");
    builder_finish(&trace);
}

TEST(draws_without_frames_suggest_a_boundary)
{
    builder_init(&trace, "");
    BUILDER_ADD(&trace, totals, .draws = 1200);
    g_autofree char *text = builder_report_text(&trace);
    assert_contains(text, "1,200 draws");
    assert_contains(text, "frame_boundary");
    builder_finish(&trace);
}

TEST(a_hitch_shows_the_marks_inside_it)
{
    settle("");
    BUILDER_ADD(&trace, event, .time_us = trace.now_us - 1, .kind = EVENT_MARK,
                .text = text_of("early"));
    BUILDER_ADD(&trace, event, .time_us = trace.now_us + 1, .kind = EVENT_MARK,
                .text = text_of("save"));
    builder_frame(&trace, (struct record_frame){.interval_us = 100000}, 0);
    const cJSON *hitch = item_at(builder_report(&trace), "hitches", 0);
    assert_length(hitch, "evidence", 1);
    assert_text(item_at(hitch, "evidence", 0), "text", "the app's mark 'save'");
    builder_finish(&trace);
}

TEST(a_death_names_the_call)
{
    settle("");
    BUILDER_ADD(&trace, event, .kind = EVENT_DIED_IN_CALL, .id = BUILDER_THREAD,
                .text = text_of("glFinish"));
    BUILDER_ADD(&trace, end, .how = END_DIED);
    assert_contains(finding_text(builder_report(&trace), "died"), "after frame 39, in glFinish");
    assert_false(trace.run->complete);
    builder_finish(&trace);
}

TEST(text_from_the_app_cannot_steer_the_terminal)
{
    settle("label=\033]0;x\a\n");
    builder_scene(&trace, 1, "a\033[2J\xff\n%s");
    builder_steady(&trace, 1, 100000);
    g_autofree char *text = builder_report_text(&trace);
    assert_null(strpbrk(text, "\033\a"));
    assert_true(g_utf8_validate(text, -1, nullptr));
    assert_contains(text, "a\\x1b[2J\\xff\\x0a%s");
    builder_finish(&trace);
}

TEST(a_time_and_a_thread_give_a_frame)
{
    builder_init(&trace, "");
    for (int i = 0; i < 6; i++)
        builder_frame(&trace, (struct record_frame){.window = 1 + i % 2, .interval_us = 1000}, 0);
    const struct window *window;
    assert_int_equal(run_frame_at(builder_run(&trace), 3500, BUILDER_THREAD, &window)->number, 1);
    assert_int_equal(window->id, 2);
    assert_int_equal(run_frame_at(trace.run, 3500, 999, &window)->number, 2);
    assert_int_equal(window->id, 1);
    assert_null(run_frame_at(trace.run, 6000, BUILDER_THREAD, &window));
    builder_finish(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fps_is_frames_over_time),
        cmocka_unit_test(lows_are_means_of_the_slowest_frames),
        cmocka_unit_test(startup_is_counted_but_kept_apart),
        cmocka_unit_test(thresholds_are_per_scene),
        cmocka_unit_test(a_stall_split_over_two_frames_is_one_hitch),
        cmocka_unit_test(idling_pausing_and_governing_are_no_hitches),
        cmocka_unit_test(gpu_time_needs_all_its_segments),
        cmocka_unit_test(no_gpu_times_give_null_and_a_reason),
        cmocka_unit_test(a_snapshot_has_its_hitch_and_no_startup),
        cmocka_unit_test(caps_and_vsync_are_recognised),
        cmocka_unit_test(a_steadily_slow_game_has_a_reason_but_no_hitch),
        cmocka_unit_test(draws_without_frames_suggest_a_boundary),
        cmocka_unit_test(a_hitch_shows_the_marks_inside_it),
        cmocka_unit_test(a_death_names_the_call),
        cmocka_unit_test(text_from_the_app_cannot_steer_the_terminal),
        cmocka_unit_test(a_time_and_a_thread_give_a_frame),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
