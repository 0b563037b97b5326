#include "format/hitch.h"
#include "tests/support/random_records.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { CALM = 5000 };
static const struct hitch_limits limits = {.target_us = 10000, .soft = 1.5, .hard = 2};

struct series {
    struct hitch_detector detector;
    struct hitch_run last;
    int hitches;
};

static void feed(struct series *series, int frames, int64_t us)
{
    struct hitch_run ended;
    while (frames--)
        if (hitch_feed(&series->detector, us, &limits, &ended)) {
            series->last = ended;
            series->hitches++;
        }
}

/* 100 calm frames, the slow ones, and 100 more. */
static struct series around(int frames, int64_t us)
{
    struct series series = {};
    feed(&series, 100, CALM);
    feed(&series, frames, us);
    feed(&series, 100, CALM);
    return series;
}

TEST(a_lone_frame_over_soft_is_only_counted)
{
    assert_int_equal(around(5, 15000).detector.lone_slow_frames, 0);
    assert_int_equal(around(5, 15000).hitches, 0);
    assert_int_equal(around(1, 20000).detector.lone_slow_frames, 1);
    assert_int_equal(around(1, 20000).hitches, 0);
}

TEST(one_frame_over_hard_or_two_over_soft_make_a_hitch)
{
    assert_int_equal(around(1, 20001).hitches, 1);
    struct series series = around(2, 15001);
    assert_int_equal(series.hitches, 1);
    assert_int_equal(series.last.first, 100);
    assert_int_equal(series.last.frames, 2);
    assert_int_equal(series.last.total_us, 30002);
}

TEST(a_snapshot_needs_two_frames_over_hard_or_one_over_twice_hard)
{
    static const int64_t cases[][3] = {{1, 40000, 0}, {1, 40001, 1}, {9, 20000, 0}, {2, 20001, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct series series = around(cases[i][0], cases[i][1]);
        assert_int_equal(hitch_deserves_snapshot(&series.last), cases[i][2]);
    }
}

TEST(a_lasting_drop_is_one_hitch_and_then_the_budget_follows)
{
    struct series series = {};
    feed(&series, 100, CALM);
    feed(&series, 500, 50000);
    assert_int_equal(series.hitches, 1);
    assert_in_range(series.last.frames, 30, 31);
    feed(&series, 1, 100000);
    feed(&series, 1, 50000);
    assert_int_equal(series.hitches, 1);
    feed(&series, 1, 100001);
    feed(&series, 1, 50000);
    assert_int_equal(series.hitches, 2);
    assert_true(series.last.budget_us == 50000);
}

static int64_t startup_after(int calm_between, int calm_after)
{
    struct series series = {};
    feed(&series, 1, 900000);
    feed(&series, calm_between, CALM);
    feed(&series, 1, 900000);
    feed(&series, calm_after, CALM);
    hitch_finish(&series.detector, &series.last);
    return series.detector.startup_frames;
}

TEST(startup_ends_at_the_first_thirty_frames_without_a_hitch)
{
    assert_int_equal(startup_after(30, 30), 1);
    assert_int_equal(startup_after(29, 30), 31);
    assert_int_equal(startup_after(29, 29), 1);
    assert_int_equal(around(1, 900000).detector.startup_frames, 0);
}

TEST(a_series_may_stop_inside_a_hitch)
{
    struct series series = around(0, 0);
    feed(&series, 3, 30000);
    assert_true(hitch_finish(&series.detector, &series.last));
    assert_int_equal(series.last.frames, 3);
}

TEST(idle_time_and_our_own_are_excused)
{
    struct record_frame frame = {.interval_us = 900, .idle_us = 500, .own_us = 100};
    assert_int_equal(hitch_frame_us(&frame), 300);
    frame.idle_us = UNMEASURED;
    assert_int_equal(hitch_frame_us(&frame), 800);
    frame.own_us = INT64_MAX;
    assert_int_equal(hitch_frame_us(&frame), 0);
}

static int ascending(const void *left, const void *right)
{
    return (int)(*(const int64_t *)left - *(const int64_t *)right);
}

static bool is_slow_by_definition(const int64_t *times, int frame)
{
    int64_t recent[HITCH_MEDIAN_FRAMES] = {};
    int count = frame < HITCH_MEDIAN_FRAMES ? frame : HITCH_MEDIAN_FRAMES;
    memcpy(recent, times + frame - count, count * sizeof *recent);
    qsort(recent, count, sizeof *recent, ascending);
    int64_t middle_two = recent[(count - 1) / 2] + recent[count / 2];
    return times[frame] > limits.soft * limits.target_us &&
           times[frame] > limits.soft * middle_two / 2;
}

TEST(the_shortcut_for_the_median_agrees_with_sorting)
{
    enum { FRAMES = 20000 };
    static int64_t times[FRAMES];
    struct series series = {};
    uint64_t seed = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        times[frame] = 3000 * (1 + random_next(&seed) % (4 + frame / 500));
        feed(&series, 1, times[frame]);
        assert_int_equal(series.detector.run.frames > 0, is_slow_by_definition(times, frame));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_frame_over_soft_is_only_counted),
        cmocka_unit_test(one_frame_over_hard_or_two_over_soft_make_a_hitch),
        cmocka_unit_test(a_snapshot_needs_two_frames_over_hard_or_one_over_twice_hard),
        cmocka_unit_test(a_lasting_drop_is_one_hitch_and_then_the_budget_follows),
        cmocka_unit_test(startup_ends_at_the_first_thirty_frames_without_a_hitch),
        cmocka_unit_test(a_series_may_stop_inside_a_hitch),
        cmocka_unit_test(idle_time_and_our_own_are_excused),
        cmocka_unit_test(the_shortcut_for_the_median_agrees_with_sorting),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
