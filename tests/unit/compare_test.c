#include "analyzer/gate/comparison.h"
#include "tests/support/gate_runs.h"
#include "tests/support/unit.h"

#include <unistd.h>

enum { LATER = 86400, IN_TURNS = 30 };

static cJSON *compare(void)
{
    cJSON *comparison = comparison_build("base", "new", &(struct ruling_flags){}, nullptr);
    assert_non_null(comparison);
    return comparison;
}

/* `failed` lists the failed findings as METRIC=CULPRIT. */
static void expect(const char *verdict, const char *failed)
{
    g_autoptr(cJSON) comparison = compare();
    g_autoptr(GString) found = g_string_new("");
    JSON_EACH (each, json_get(comparison, "findings"))
        if (status_of(each) == RULING_FAIL)
            g_string_append_printf(found, " %s=%s", json_text(each, "metric"),
                                   json_text(each, "culprit.name"));
    assert_string_equal(g_strchug(found->str), failed);
    assert_string_equal(json_text(comparison, "verdict"), verdict);
}

static void expect_text(const char *text)
{
    g_autoptr(cJSON) comparison = compare();
    g_autofree char *json = cJSON_PrintUnformatted(comparison);
    if (!strstr(json, text))
        fail_msg("no '%s' in %.1500s", text, json);
}

static void expect_error(const char *message)
{
    g_autoptr(GError) error = nullptr;
    assert_null(comparison_build("base", "new", &(struct ruling_flags){}, &error));
    assert_string_equal(error->message, message);
}

TEST(equal_builds_pass)
{
    RUNS("base", 6, 0);
    RUNS("new", 6, .started_s = LATER);
    expect("pass", "");
}

TEST(one_run_a_side_is_inconclusive_and_fails_only_when_strict)
{
    RUNS("base", 1, 0);
    RUNS("new", 1, .app_us = 5000);
    g_autoptr(cJSON) lenient = compare();
    g_autoptr(cJSON) strict =
        comparison_build("base", "new", &(ruling_flags){.strict = true}, nullptr);
    assert_string_equal(json_text(lenient, "verdict"), "inconclusive");
    assert_true(json_number(lenient, "more_runs") >= 1);
    assert_true(cJSON_IsTrue(json_get(lenient, "passed")));
    assert_true(cJSON_IsFalse(json_get(strict, "passed")));
}

TEST(counts_need_one_run_and_name_their_culprit)
{
    RUNS("base", 1, 0);
    RUNS("new", 1, .spark_vertices = 500);
    expect("regression", "vertices_per_frame=sparks");
    expect_text("Vertices per frame rose from 10,000 to 10,500 (+5.0%) in boss: pass sparks");
    RUNS("new", 1, .new_shaders = 1);
    expect("regression", "compiles='lava'");
    RUNS("new", 1, .sync_calls = 1);
    expect("regression", "sync_calls_per_frame=gpu_sync");
    RUNS("new", 1, .leaked_textures = 1);
    expect("regression", "live_objects=textures");
    RUNS("new", 1, .first_frame_upload = 1 << 20);
    expect("regression", "upload_bytes_per_frame=textures");
}

TEST(times_name_their_cause_or_pass)
{
    RUNS("base", 10, 0);
    RUNS("new", 10, .started_s = LATER, .app_us = 400);
    expect("regression", "app_cpu_ms=app_cpu");
    RUNS("new", 10, .started_s = LATER, .sleep_us = 1000);
    expect("regression", "frame_ms=app_blocked");
    RUNS("new", 10, .started_s = LATER, .spark_gpu_us = 300);
    expect("regression", "gpu_ms=sparks");
    RUNS("new", 10, .started_s = LATER, .stall_ms = 100);
    expect("regression", "hitch_ms=app_cpu");
}

TEST(a_slower_machine_is_not_a_slower_build)
{
    RUNS("base", 10, 0);
    RUNS("new", 10, .started_s = LATER, .machine = 0.2);
    expect("inconclusive", "");
    expect_text("the machine's own speed differed");
}

TEST(a_faster_machine_hides_nothing_in_silence)
{
    RUNS("base", 10, .machine = 0.1);
    RUNS("new", 10, .started_s = LATER, .sleep_us = 1000);
    g_autoptr(cJSON) comparison = compare();
    assert_string_not_equal(json_text(comparison, "verdict"), "pass");
}

TEST(runs_in_turns_need_no_allowance)
{
    RUNS("base", 10, 0);
    RUNS("new", 10, .started_s = IN_TURNS, .machine = 0.2);
    expect_text("\"verdict\":\"regression\"");
    expect_text("\"interleaved\":true");
}

TEST(a_shorter_run_with_the_same_load_is_no_regression)
{
    RUNS("base", 1, .first_frame_upload = 1 << 20, .new_shaders = 2, .boss_frames = 140);
    RUNS("new", 1, .first_frame_upload = 1 << 20, .new_shaders = 2, .boss_frames = 80);
    expect("inconclusive", "");
    RUNS("new", 1, .first_frame_upload = 1 << 20, .sync_calls = 1, .boss_frames = 80);
    expect("regression", "sync_calls_per_frame=gpu_sync");
}

TEST(a_longer_startup_in_base_does_not_make_its_load_new)
{
    RUNS("base", 1, .menu_upload_frame = 10, .startup_stall = 20);
    RUNS("new", 1, .menu_upload_frame = 10);
    expect("inconclusive", "");
}

TEST(a_missing_scene_or_a_crash_fails)
{
    RUNS("base", 1, 0);
    RUNS("new", 1, .boss_frames = -1);
    expect("regression", "=");
    expect_text("Scene boss is missing from 1 of 1 new run.");
    RUNS("new", 1, .dies = true);
    expect("regression", "=");
    RUNS("base", 1, .dies = true);
    expect("inconclusive", "");
    expect_text("killed in 1 base run and 1 new run");
}

TEST(what_could_not_be_compared_is_said)
{
    RUNS("base", 6, 0);
    RUNS("new", 6, .no_gpu_times = true, .renderer = "Other GPU");
    expect_text("GPU time was not measured in new");
    expect_text("The GPU differs: Synthetic GPU in base, Other GPU in new.");
    assert_int_equal(truncate("new/0.gputrace", 1500), 0);
    expect_text("Part of the new trace 0.gputrace is missing");
}

TEST(copies_of_a_run_count_once)
{
    RUNS("base", 1, 0);
    RUNS("new", 1, .app_us = 5000);
    assert_int_equal(link("base/0.gputrace", "base/1.gputrace"), 0);
    assert_int_equal(link("new/0.gputrace", "new/1.gputrace"), 0);
    expect("inconclusive", "");
}

TEST(an_improvement_passes_and_is_told)
{
    RUNS("base", 6, .sync_calls = 2);
    RUNS("new", 6, 0);
    expect("pass", "");
    expect_text("Sync calls per frame fell from 2 to 0 (-100.0%) in boss");
}

TEST(nothing_to_judge_is_an_error)
{
    RUNS("base", 1, 0);
    RUNS("new/snapshots", 1, 0);
    expect_error("new holds no .gputrace files");
    struct builder builder;
    builder_init(&builder, "");
    write_file("new/0.gputrace", builder_end(&builder));
    builder_finish(&builder);
    expect_error("new/0.gputrace has no frames, so there is nothing to judge");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(equal_builds_pass),
        SCRATCH_TEST(one_run_a_side_is_inconclusive_and_fails_only_when_strict),
        SCRATCH_TEST(counts_need_one_run_and_name_their_culprit),
        SCRATCH_TEST(times_name_their_cause_or_pass),
        SCRATCH_TEST(a_slower_machine_is_not_a_slower_build),
        SCRATCH_TEST(a_faster_machine_hides_nothing_in_silence),
        SCRATCH_TEST(runs_in_turns_need_no_allowance),
        SCRATCH_TEST(a_shorter_run_with_the_same_load_is_no_regression),
        SCRATCH_TEST(a_longer_startup_in_base_does_not_make_its_load_new),
        SCRATCH_TEST(a_missing_scene_or_a_crash_fails),
        SCRATCH_TEST(what_could_not_be_compared_is_said),
        SCRATCH_TEST(copies_of_a_run_count_once),
        SCRATCH_TEST(an_improvement_passes_and_is_told),
        SCRATCH_TEST(nothing_to_judge_is_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
