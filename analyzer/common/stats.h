/* Statistics. Arithmetic on a trace's integers is done in doubles, which cannot overflow. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* An integer from a record; NAN if it was not measured. */
static inline double measured(int64_t value)
{
    return value < 0 ? NAN : (double)value;
}

static inline double measured_or_zero(int64_t value)
{
    return value < 0 ? 0 : (double)value;
}

/* Every figure is NAN when `count` is 0. */
struct summary {
    size_t count;
    double sum, mean, min, p50, p95, p99, max;
    double slowest_1, slowest_0_1; /* the means of the largest 1% and 0.1% */
};

/* Ascending, in linear time. No value may be NAN. */
void stats_sort(double *values, size_t count);
/* Interpolates between ranks; `share` is from 0 to 1. */
double stats_percentile(const double *sorted, size_t count, double share);
/* These two leave NANs out, and reorder `values`: the measured ones come first, sorted. */
struct summary stats_summarize(double *values, size_t count);
double stats_median(double *values, size_t count);
