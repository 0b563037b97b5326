#include "analyzer/gate/check.h"
#include "tests/support/gate_runs.h"
#include "tests/support/unit.h"

/* Apostrophes in `json` stand for quotes. Expects the first finding, the summary or the error. */
static void expect(const char *json, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(json), "'", '"');
    write_file("b.json", text_of(quoted));
    g_autoptr(GError) error = nullptr;
    struct budgets budgets;
    g_autoptr(cJSON) ruling = budgets_init(&budgets, "b.json", &error)
                                  ? check_build(&budgets, "runs", &(ruling_flags){}, &error)
                                  : nullptr;
    budgets_finish(&budgets);
    const cJSON *finding = cJSON_GetArrayItem(json_get(ruling, "findings"), 0);
    const char *actual = error     ? error->message
                         : finding ? json_text(finding, "text")
                                   : json_text(ruling, "summary");
    if (!g_pattern_match_simple(text, actual))
        fail_msg("expected '%s', got '%s'", text, actual);
    if (ruling)
        assert_int_equal(cJSON_IsTrue(json_get(ruling, "passed")), !finding);
}

TEST(limits_are_ceilings_and_rates_are_floors)
{
    RUNS("runs", 1, 0);
    expect("{'frame_ms': {'p99': 11}, 'fps.avg': 90, 'frames': 200, 'draws_per_frame': 30}",
           "Passed: 4 budgets kept.");
    expect("{'fps': {'avg': 120}}",
           "fps.avg in the whole run is * and its budget is at least 120 fps.");
    expect("{'draws_per_frame': 29}",
           "draws_per_frame in the whole run is 30, *at most 29. It includes pass world.");
}

TEST(a_scene_has_its_own_limits_and_overrides_the_star)
{
    RUNS("runs", 1, .stall_ms = 100, .new_shaders = 2);
    expect("{'scenes': {'menu': {'hitches': 0, 'compiles': 0}}}", "Passed: 2 budgets kept.");
    expect("{'scenes': {'*': {'hitches': 0}}}",
           "hitches in boss is 1,*frame 150, 110 ms, app_cpu.");
    expect("{'scenes': {'*': {'compiles': 0}, 'boss': {'compiles': 2}}}",
           "Passed: 2 budgets kept.");
    expect("{'scenes': {'startup': {'duration_ms': 50}}}", "duration_ms in startup is 6*");
}

TEST(a_misspelling_names_the_nearest)
{
    RUNS("runs", 1, 0);
    expect("{'hiches': 0}", "b.json: unknown key 'hiches' (the nearest is 'hitches')");
    expect("{'scenes': {'boss': {'frame_ms': {'p98': 1}}}}",
           "b.json, scene 'boss': unknown key 'frame_ms.p98' (the nearest is 'frame_ms.p9?')");
    expect("{'frames_ms': {'p99': 1}}", "*'frames_ms' (the nearest is 'frame_ms')*");
    expect("{'scene': {'boss': {'hitches': 1}}}", "*'scene' (the nearest is 'scenes')*");
    expect("{'scenes': {'bos': {'hitches': 0}}}", "*scene 'bos'*(the nearest is 'boss')");
}

TEST(a_file_that_limits_nothing_is_refused)
{
    RUNS("runs", 1, 0);
    expect("{}", "*needs an object of limits*");
    expect("[1]", "*needs an object of limits*");
    expect("{'hitches': 0, 'scenes': {'boss': {}}}",
           "*scene 'boss': it needs an object of limits*");
    expect("{'frame_ms': 20}", "*'frame_ms' takes an object*");
    expect("{'hitches': '0'}", "*'hitches' takes a number*");
    expect("{'hitches': -1}", "*'hitches' takes a number*");
    expect("{'fps.avg': 1, 'fps': {'avg': 2}}", "*'fps.avg' is given twice");
}

TEST(a_file_works_as_editors_save_it)
{
    RUNS("runs", 1, 0);
    expect("\xef\xbb\xbf{\r\n'comment': 'ours',\r\n'hitches': 0\r\n}\r\n",
           "Passed: 1 budget kept.");
    expect("{\r\n'hitches': 0\r\n'frames': 1\r\n}", "b.json, line 3*");
}

TEST(what_was_not_measured_fails)
{
    RUNS("runs", 1, .no_gpu_times = true);
    expect("{'gpu_ms': {'p50': 5}}", "gpu_ms.p50 in the whole run was not measured*");
}

TEST(a_crash_fails_unless_allowed)
{
    RUNS("runs", 1, .dies = true);
    expect("{'hitches': 0}", "The app crashed or was killed in 0.gputrace.*");
    expect("{'hitches': 0, 'allow_kill': true}", "Passed: 1 budget kept.");
}

TEST(a_folder_is_judged_by_its_median_run)
{
    RUNS("runs", 3, 0);
    RUNS("runs", 1, .stall_ms = 100);
    expect("{'hitches': 0}", "Passed: 1 budget kept.");
    RUNS("runs", 1, .boss_frames = -1);
    expect("{'scenes': {'boss': {'hitches': 0}}}", "hitches in boss was not measured*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(limits_are_ceilings_and_rates_are_floors),
        SCRATCH_TEST(a_scene_has_its_own_limits_and_overrides_the_star),
        SCRATCH_TEST(a_misspelling_names_the_nearest),
        SCRATCH_TEST(a_file_that_limits_nothing_is_refused),
        SCRATCH_TEST(a_file_works_as_editors_save_it),
        SCRATCH_TEST(what_was_not_measured_fails),
        SCRATCH_TEST(a_crash_fails_unless_allowed),
        SCRATCH_TEST(a_folder_is_judged_by_its_median_run),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
