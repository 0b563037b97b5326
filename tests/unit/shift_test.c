/* The statistics of the gates, on seeded simulations. */
#include "analyzer/gate/shift.h"
#include "analyzer/gate/steps.h"
#include "tests/support/unit.h"

#include <math.h>

enum { TRIALS = 1000, MOST_RUNS = 200, FAMILY = 18, NIGHTS = 120 };

static GRand *dice;

static double normal(void)
{
    return sqrt(-2 * log(1 - g_rand_double(dice))) * cos(2 * M_PI * g_rand_double(dice));
}

struct world {
    int runs;
    double noise, outliers; /* a run's deviation; the share of runs that are up to 60% slower */
    double drift;           /* the deviation of the machine's speed from one side to the other */
    double slowdown;
    bool witnessed;
};

static void draw_side(const struct world *world, double cost, struct estimate *time,
                      struct estimate *witness)
{
    double times[MOST_RUNS], witnesses[MOST_RUNS], machine = exp(world->drift * normal() / M_SQRT2);
    for (int i = 0; i < world->runs; i++) {
        double speed = machine * (1 + world->noise * normal());
        if (g_rand_double(dice) < world->outliers)
            speed *= g_rand_double_range(dice, 1.1, 1.6);
        times[i] = cost * speed * (1 + 0.005 * normal());
        witnesses[i] = speed * (1 + 0.005 * normal());
    }
    *time = estimate_of(times, world->runs);
    *witness = estimate_of(witnesses, world->runs);
}

/* The first of the family has the slowdown. Returns the worst outcome. */
static enum outcome trial(const struct world *world, struct shift shifts[FAMILY])
{
    struct shift *family[FAMILY];
    for (int i = 0; i < FAMILY; i++) {
        struct estimate base, new;
        struct shift *shift = family[i] = &shifts[i];
        *shift = (struct shift){};
        draw_side(world, 10, &shift->base, &base);
        draw_side(world, i ? 10 : 10 * (1 + world->slowdown), &shift->new, &new);
        shift->least_effect = 0.05 * shift->base.value;
        if (world->witnessed)
            shift_allow_for(shift, base, new, INFINITY);
    }
    shifts_judge(family, FAMILY);
    enum outcome worst = OUTCOME_UNCHANGED;
    for (int i = 0; i < FAMILY; i++)
        worst = MAX(worst, shifts[i].outcome);
    return worst;
}

static int alarms(struct world world)
{
    struct shift shifts[FAMILY];
    int count = 0;
    for (int i = 0; i < TRIALS; i++)
        count += trial(&world, shifts) == OUTCOME_REGRESSED;
    return count;
}

TEST(student_tail_matches_the_tables)
{
    assert_float_equal(student_tail(6.314, 1), 0.05, 1e-4);
    assert_float_equal(student_tail(9.925, 2), 0.005, 1e-5);
    assert_float_equal(student_tail(4.032, 5), 0.005, 1e-5);
    assert_float_equal(student_tail(-1.812, 10), 0.95, 1e-4);
}

TEST(an_estimate_ignores_slow_runs_and_gaps)
{
    struct estimate estimate = estimate_of((double[]){10, 90, 11, NAN, 12, 70}, 6);
    assert_int_equal(estimate.runs, 5);
    assert_float_equal(estimate.value, 11, 1e-9);
    assert_true(isnan(estimate_of((double[]){10}, 1).error));
    assert_true(isnan(estimate_of((double[]){NAN}, 1).value));
}

TEST(equal_builds_raise_at_most_one_alarm_in_100)
{
    for (const int *runs = (int[]){2, 3, 5, 10, 0}; *runs; runs++) {
        assert_in_range(alarms((struct world){*runs, .noise = 0.03}), 0, 10);
        assert_in_range(alarms((struct world){*runs, .noise = 0.12, .outliers = 0.3}), 0, 10);
    }
}

TEST(a_witness_takes_the_blame_for_drift)
{
    struct world drifting = {10, .noise = 0.02, .outliers = 0.1, .drift = 0.1};
    assert_in_range(alarms(drifting), 500, TRIALS);
    drifting.witnessed = true;
    assert_in_range(alarms(drifting), 0, 10);
}

TEST(ten_runs_find_a_tenth_nine_times_in_ten)
{
    assert_in_range(alarms((struct world){10, 0.015, 0.1, .slowdown = 0.1}), 900, TRIALS);
}

TEST(three_runs_find_a_doubling)
{
    assert_in_range(alarms((struct world){3, 0.01, .slowdown = 1}), 950, TRIALS);
}

TEST(a_certain_but_small_change_is_no_regression)
{
    struct shift shifts[FAMILY];
    assert_int_equal(trial(&(struct world){MOST_RUNS, 0.01, .slowdown = 0.035}, shifts),
                     OUTCOME_UNCHANGED);
}

TEST(one_run_is_never_proof)
{
    struct shift shifts[FAMILY];
    assert_int_equal(trial(&(struct world){1, 0.001, .slowdown = 3}, shifts), OUTCOME_SUSPECT);
    assert_in_range(shifts[0].more_runs, 1, 5);
    assert_int_equal(shifts[1].outcome, OUTCOME_UNRESOLVED);
}

TEST(the_runs_asked_for_usually_settle_it)
{
    struct shift shifts[FAMILY];
    int asked = 0, settled = 0;
    for (int i = 0; i < TRIALS / 5; i++) {
        struct world world = {4, 0.06, .slowdown = 0.15};
        trial(&world, shifts);
        if (shifts[0].outcome != OUTCOME_SUSPECT)
            continue;
        world.runs += (int)fmin(shifts[0].more_runs, MOST_RUNS - world.runs);
        asked++;
        settled += trial(&world, shifts) == OUTCOME_REGRESSED;
    }
    assert_in_range(asked, 50, TRIALS);
    assert_in_range(settled, asked / 2, asked);
}

static GArray *steps_in_noise(double step)
{
    double values[NIGHTS];
    for (int i = 0; i < NIGHTS; i++)
        values[i] = (i < 70 ? 10 : 10 + step) * (1 + 0.015 * normal()) * (i % 23 == 9 ? 1.5 : 1);
    return steps_find(values, NIGHTS, (struct step_rule){0.05, 0.01, true});
}

TEST(a_step_is_found_on_its_night_and_bad_nights_are_not)
{
    int false_steps = 0, found = 0;
    for (int i = 0; i < 100; i++) {
        g_autoptr(GArray) none = steps_in_noise(0);
        g_autoptr(GArray) one = steps_in_noise(1);
        false_steps += (int)none->len;
        found += one->len == 1 && g_array_index(one, struct step, 0).at == 70;
    }
    assert_in_range(false_steps, 0, 1);
    assert_in_range(found, 95, 100);
}

TEST(a_count_steps_at_once_and_gaps_keep_their_place)
{
    g_autoptr(GArray) steps =
        steps_find((double[]){5, NAN, 5, 5, 9, 5, 5}, 7, (struct step_rule){0.02, 0.5, false});
    assert_int_equal(steps->len, 2);
    assert_int_equal(g_array_index(steps, struct step, 0).at, 4);
    assert_float_equal(g_array_index(steps, struct step, 1).after, 5, 0);
}

TEST(a_time_that_stepped_last_night_is_unconfirmed)
{
    g_autoptr(GArray) steps =
        steps_find((double[]){10, 10.1, 9.9, 10, 14}, 5, (struct step_rule){0.05, 0.01, true});
    assert_int_equal(steps->len, 1);
    assert_int_equal(g_array_index(steps, struct step, 0).at, 4);
    assert_false(g_array_index(steps, struct step, 0).confirmed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_tail_matches_the_tables),
        cmocka_unit_test(an_estimate_ignores_slow_runs_and_gaps),
        cmocka_unit_test(equal_builds_raise_at_most_one_alarm_in_100),
        cmocka_unit_test(a_witness_takes_the_blame_for_drift),
        cmocka_unit_test(ten_runs_find_a_tenth_nine_times_in_ten),
        cmocka_unit_test(three_runs_find_a_doubling),
        cmocka_unit_test(a_certain_but_small_change_is_no_regression),
        cmocka_unit_test(one_run_is_never_proof),
        cmocka_unit_test(the_runs_asked_for_usually_settle_it),
        cmocka_unit_test(a_step_is_found_on_its_night_and_bad_nights_are_not),
        cmocka_unit_test(a_count_steps_at_once_and_gaps_keep_their_place),
        cmocka_unit_test(a_time_that_stepped_last_night_is_unconfirmed),
    };
    dice = g_rand_new_with_seed(1);
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
