#include "analyzer/gate/steps.h"

#include "analyzer/common/stats.h"

/* A further level must save this many times the variance, times the log of the length. */
static constexpr double LEVEL_PRICE = 5;
/* How many standard deviations the last value must stand out by, to count on its own. */
static constexpr double LONE_DEVIATIONS = 6;
/* The median distance between two normal values, in standard deviations. */
static constexpr double MEDIAN_DISTANCE = 0.954;

static double median_of(const double *values, size_t count)
{
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);
    return stats_median(copy, count);
}

/* From the distances between neighbours, most of which no step touches. */
static double noise_of(const double *values, size_t count)
{
    if (count < 3)
        return 0;
    g_autofree double *distances = g_new(double, count - 1);
    for (size_t i = 1; i < count; i++)
        distances[i - 1] = fabs(values[i] - values[i - 1]);
    stats_sort(distances, count - 1);
    return distances[(count - 2) / 2] / MEDIAN_DISTANCE;
}

/* The median of each value and its neighbours, which leaves a step where it is. */
static double *without_accidents(const double *values, size_t count)
{
    double *smooth = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        smooth[i] = median_of(values + CLAMP(i, 1, count - 2) - 1, 3);
    return smooth;
}

/* The levels with the least squared error plus `price` each. Returns where they start, and last
 * the end of the series. */
static GArray *cheapest_levels(const double *values, size_t count, size_t shortest, double price)
{
    double *cost = g_new0(double, count + 1);
    size_t *last_start = g_new0(size_t, count + 1);
    for (size_t end = 1; end <= count; end++) {
        double sum = 0, squares = 0;
        cost[end] = INFINITY;
        for (size_t length = 1; length <= end; length++) {
            double value = values[end - length] - values[end - 1];
            sum += value;
            squares += value * value;
            double level = squares - sum * sum / (double)length;
            if (level > cost[end])
                break;
            if (length >= shortest && cost[end - length] + level + price <= cost[end]) {
                cost[end] = cost[end - length] + level + price;
                last_start[end] = end - length;
            }
        }
    }
    GArray *starts = g_array_new(false, false, sizeof(size_t));
    g_array_append_val(starts, count);
    for (size_t end = count; end > 0; end = last_start[end])
        g_array_prepend_val(starts, last_start[end]);
    g_free(cost);
    g_free(last_start);
    return starts;
}

static struct step step_between(const double *values, const size_t *starts)
{
    return (struct step){starts[1], median_of(values + starts[0], starts[1] - starts[0]),
                         median_of(values + starts[1], starts[2] - starts[1]), true, starts[1] - 1};
}

/* At least 1 when the step is large enough. */
static double weight(struct step step, struct step_rule rule)
{
    double least = fmax(rule.least_share * fmin(step.before, step.after), rule.least_size);
    return step.after == step.before ? 0 : fabs(step.after - step.before) / least;
}

/* Joins the two closest levels until every step that is left is large enough. */
static void join_close_levels(const double *values, GArray *starts, struct step_rule rule)
{
    while (starts->len > 2) {
        size_t weakest = 0;
        double least = INFINITY;
        for (size_t i = 0; i + 2 < starts->len; i++) {
            double own = weight(step_between(values, &g_array_index(starts, size_t, i)), rule);
            if (own < least)
                least = own, weakest = i;
        }
        if (least >= 1)
            return;
        g_array_remove_index(starts, weakest + 1);
    }
}

static void add_lone_last_step(GArray *steps, const double *values, size_t count,
                               struct step_rule rule)
{
    size_t start = steps->len ? g_array_index(steps, struct step, steps->len - 1).at : 0;
    struct step step = step_between(values, (size_t[]){start, count - 1, count});
    step.confirmed = false;
    if (weight(step, rule) >= 1 &&
        fabs(step.after - step.before) > LONE_DEVIATIONS * noise_of(values, count - 1))
        g_array_append_val(steps, step);
}

static void add_steps(GArray *steps, const double *values, size_t count, struct step_rule rule)
{
    size_t shortest = rule.noisy ? 2 : 1;
    if (count >= 2 * shortest) {
        g_autofree double *smooth = rule.noisy ? without_accidents(values, count) : nullptr;
        double price = LEVEL_PRICE * pow(noise_of(values, count), 2) * log((double)count + 3);
        g_autoptr(GArray) starts =
            cheapest_levels(smooth ? smooth : values, count, shortest, price);
        join_close_levels(values, starts, rule);
        for (size_t i = 0; i + 2 < starts->len; i++) {
            struct step step = step_between(values, &g_array_index(starts, size_t, i));
            g_array_append_val(steps, step);
        }
    }
    if (rule.noisy && count >= 2)
        add_lone_last_step(steps, values, count, rule);
}

GArray *steps_find(const double *values, size_t count, struct step_rule rule)
{
    double *present = g_new0(double, count + 1);
    size_t *places = g_new0(size_t, count + 1);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            present[length] = values[i];
            places[length++] = i;
        }
    }
    GArray *steps = g_array_new(false, false, sizeof(struct step));
    add_steps(steps, present, length, rule);
    for (size_t i = 0; i < steps->len; i++) {
        struct step *step = &g_array_index(steps, struct step, i);
        step->at = places[step->at];
        step->previous = places[step->previous];
    }
    g_free(present);
    g_free(places);
    return steps;
}
