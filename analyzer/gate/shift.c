#include "analyzer/gate/shift.h"

#include "analyzer/common/stats.h"

#include <glib.h>

static constexpr double FAMILY_ALPHA = 0.005;
static constexpr double SINGLE_ALPHA = 0.05;
static constexpr double SLOW_RUNS_DROPPED = 0.4;
/* Runs that agree better than this do so by luck. */
static constexpr double LEAST_NOISE = 0.01;
/* Stands in for the noise of a single run, only to say how many more are needed. */
static constexpr double TYPICAL_NOISE = 0.03;
/* The share of the least effect that drift may take up without any witness seeing it. */
static constexpr double UNSEEN_DRIFT = 0.4;
/* A time may react this much more strongly to the machine than a witness does. */
static constexpr double MOST_SENSITIVITY = 1.5;
/* A few runs give only a rough idea of how strongly. */
static constexpr double SENSITIVITY_MARGIN = 2;
/* More runs are asked for as if the gap were smaller, because it may have been flattered by luck.
 */
static constexpr double PLANNED_GAP = 0.7;
enum { FEWEST_RUNS_TO_TRIM = 5, MOST_RUNS = 1000 };

static size_t runs_kept(size_t runs)
{
    return runs < FEWEST_RUNS_TO_TRIM ? runs : runs - (size_t)(SLOW_RUNS_DROPPED * (double)runs);
}

/* Yuen's standard error of a trimmed mean, in which dropped values count as the last one kept. */
static double trimmed_error(double *sorted, size_t runs, size_t kept)
{
    double mean = 0, squares = 0;
    for (size_t i = 0; i < runs; i++)
        mean += sorted[MIN(i, kept - 1)] / (double)runs;
    for (size_t i = 0; i < runs; i++)
        squares += pow(sorted[MIN(i, kept - 1)] - mean, 2);
    return sqrt(squares / (double)(kept * (kept - 1)));
}

struct estimate estimate_of(const double *values, size_t count)
{
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    size_t runs = stats_summarize(sorted, count).count, kept = runs_kept(runs);
    struct estimate estimate = {runs, kept, runs ? 0 : NAN, NAN};
    for (size_t i = 0; i < kept; i++)
        estimate.value += sorted[i] / (double)kept;
    if (kept > 1)
        estimate.error = trimmed_error(sorted, runs, kept);
    return estimate;
}

/* The finite series for whole degrees of freedom. */
double student_tail(double t, int freedom)
{
    double angle = atan(t / sqrt(freedom)), cosine = cos(angle);
    bool odd = freedom % 2;
    double term = odd ? cosine : 1, sum = 0;
    for (int k = odd ? 3 : 2; k <= freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (k - 1) / k;
    }
    double within = odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
    return CLAMP((1 - within) / 2, 0, 1);
}

static double relative_noise(struct estimate base, struct estimate new)
{
    return hypot(base.error / base.value, new.error / new.value);
}

/* A time that held still from run to run while the witness wandered, such as a sleep, does not
 * depend on it. The ratio of their noise is the most that it can. */
void shift_allow_for(struct shift *shift, struct estimate base, struct estimate new, double most)
{
    if (!(base.value > 0 && new.value > 0))
        return;
    double sensitivity = 1;
    if (MIN(base.runs, new.runs) >= FEWEST_RUNS_TO_TRIM)
        sensitivity = SENSITIVITY_MARGIN * relative_noise(shift->base, shift->new) /
                      relative_noise(base, new);
    /* As much as its own noise could have moved it is no news of the machine. */
    double seen = log(new.value / base.value);
    double noise = MIN(base.runs, new.runs) >= FEWEST_RUNS_TO_TRIM ? relative_noise(base, new) : 0;
    double slowdown = exp(copysign(sqrt(fmax(0, seen * seen - 2 * noise * noise)), seen));
    slowdown = CLAMP(slowdown, 1 / most, most);
    double moved = shift->base.value * (pow(slowdown, fmin(sensitivity, MOST_SENSITIVITY)) - 1);
    shift->machine_up = fmax(shift->machine_up, moved);
    shift->machine_down = fmax(shift->machine_down, -moved);
}

static double variance_of(struct estimate estimate)
{
    return fmax(pow(estimate.error, 2),
                pow(LEAST_NOISE * estimate.value, 2) / (double)estimate.runs);
}

/* Welch's test: the chance that noise alone opens a gap this wide. */
static double chance_of_gap(double gap, struct estimate base, struct estimate new)
{
    if (base.kept < 2 || new.kept < 2)
        return 1;
    double a = variance_of(base), b = variance_of(new);
    if (a + b == 0)
        return gap > 0 ? 0 : 1;
    double freedom =
        (a + b) * (a + b) / (a * a / (double)(base.kept - 1) + b * b / (double)(new.kept - 1));
    return student_tail(gap / sqrt(a + b), (int)fmin(fmax(round(freedom), 1), MOST_RUNS));
}

static double change(const struct shift *shift)
{
    return shift->new.value - shift->base.value;
}

/* Each gap is positive when the estimates point to that outcome. */
static double slowdown_gap(const struct shift *shift)
{
    return change(shift) - shift->machine_up - UNSEEN_DRIFT * shift->least_effect;
}

static double speedup_gap(const struct shift *shift)
{
    return -change(shift) - shift->machine_down - UNSEEN_DRIFT * shift->least_effect;
}

static double unchanged_gap(const struct shift *shift)
{
    return 2 * shift->least_effect - change(shift) - shift->machine_down;
}

static bool is_large(const struct shift *shift, double gap)
{
    return gap >= (1 - UNSEEN_DRIFT) * shift->least_effect;
}

bool shift_is_the_machines(const struct shift *shift)
{
    return (shift->machine_up > 0 || shift->machine_down > 0) &&
           !is_large(shift, slowdown_gap(shift)) && !is_large(shift, speedup_gap(shift));
}

static double chance(const struct shift *shift, double gap)
{
    return chance_of_gap(gap, shift->base, shift->new);
}

static struct estimate with_more_runs(struct estimate estimate, size_t more)
{
    double error = isnan(estimate.error) ? TYPICAL_NOISE * estimate.value : estimate.error;
    size_t runs = estimate.runs + more;
    return (struct estimate){runs, runs_kept(runs), estimate.value,
                             error * sqrt((double)estimate.runs / (double)runs)};
}

static double runs_to_show(const struct shift *shift, double gap, double alpha)
{
    for (size_t more = 1; gap > 0 && more <= MOST_RUNS; more += 1 + more / 20)
        if (chance_of_gap(PLANNED_GAP * gap, with_more_runs(shift->base, more),
                          with_more_runs(shift->new, more)) <= alpha)
            return (double)more;
    return NAN;
}

/* A witness of one run is as noisy as what it would excuse, so the times are taken as they are. */
static void judge_single_run(struct shift *shift, double alpha)
{
    bool looks_slower = change(shift) >= 2 * shift->least_effect;
    shift->outcome = looks_slower ? OUTCOME_SUSPECT : OUTCOME_UNRESOLVED;
    shift->more_runs =
        looks_slower
            ? runs_to_show(shift, change(shift) - UNSEEN_DRIFT * shift->least_effect, alpha)
            : runs_to_show(shift, 2 * shift->least_effect, SINGLE_ALPHA);
    shift->more_runs = fmax(shift->more_runs, FEWEST_RUNS_TO_TRIM - 1);
}

static void judge_unproven(struct shift *shift, double alpha)
{
    bool looks_level = change(shift) + shift->machine_down < shift->least_effect;
    if (is_large(shift, speedup_gap(shift)) && chance(shift, speedup_gap(shift)) <= alpha) {
        shift->outcome = OUTCOME_IMPROVED;
    } else if (is_large(shift, slowdown_gap(shift))) {
        shift->outcome = shift->p <= SINGLE_ALPHA ? OUTCOME_SUSPECT : OUTCOME_UNRESOLVED;
        shift->more_runs = runs_to_show(shift, slowdown_gap(shift), alpha);
    } else if (looks_level && chance(shift, unchanged_gap(shift)) <= SINGLE_ALPHA) {
        shift->outcome = OUTCOME_UNCHANGED;
    } else {
        shift->outcome = OUTCOME_UNRESOLVED;
        if (looks_level)
            shift->more_runs = runs_to_show(shift, unchanged_gap(shift), SINGLE_ALPHA);
    }
}

static int by_p(const void *a, const void *b)
{
    double left = (*(struct shift *const *)a)->p, right = (*(struct shift *const *)b)->p;
    return (left > right) - (left < right);
}

/* Holm's step-down procedure. */
void shifts_judge(struct shift *const *family, size_t count)
{
    if (!count)
        return;
    for (size_t i = 0; i < count; i++) {
        family[i]->p = chance(family[i], slowdown_gap(family[i]));
        family[i]->more_runs = NAN;
    }
    g_autofree struct shift **sorted = g_memdup2(family, count * sizeof(struct shift *));
    qsort(sorted, count, sizeof(struct shift *), by_p);
    size_t significant = 0;
    while (significant < count &&
           sorted[significant]->p <= FAMILY_ALPHA / (double)(count - significant))
        significant++;
    for (size_t i = 0; i < count; i++) {
        if (i < significant && change(sorted[i]) >= sorted[i]->least_effect)
            sorted[i]->outcome = OUTCOME_REGRESSED;
        else if (sorted[i]->base.runs < 2 || sorted[i]->new.runs < 2)
            judge_single_run(sorted[i], FAMILY_ALPHA / (double)count);
        else
            judge_unproven(sorted[i], FAMILY_ALPHA / (double)count);
    }
}
