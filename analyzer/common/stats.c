#include "analyzer/common/stats.h"

#include <glib.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 100 };

/* With minima and maxima in place of a search, whose end the processor cannot predict. */
static void insertion_sort(double *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        double value = values[i];
        if (value >= values[i - 1])
            continue;
        for (size_t at = i; at; at--) {
            double smaller = MIN(values[at], value);
            values[at] = MAX(values[at - 1], smaller);
        }
        values[0] = MIN(values[0], value);
    }
}

/* An integer that sorts as the double does. */
static uint64_t sort_key(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static void sort_by_digit(const double *from, double *to, size_t count, int shift)
{
    size_t starts[DIGITS + 1] = {};
    for (size_t i = 0; i < count; i++)
        starts[(sort_key(from[i]) >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(sort_key(from[i]) >> shift) % DIGITS]++] = from[i];
}

/* A radix sort: qsort alone would take most of the time allowed for a million frames. */
void stats_sort(double *values, size_t count)
{
    if (count < FEW) {
        insertion_sort(values, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= sort_key(values[i]) ^ sort_key(values[0]);
    g_autofree double *spare = g_new(double, count);
    double *from = values;
    for (int shift = 0; shift < 64; shift++) {
        if (!(varying >> shift & 1))
            continue;
        double *to = from == values ? spare : values;
        sort_by_digit(from, to, count, shift);
        from = to;
        shift += DIGIT_BITS - 1;
    }
    if (from != values)
        memcpy(values, from, count * sizeof *values);
}

double stats_percentile(const double *sorted, size_t count, double share)
{
    if (!count)
        return NAN;
    double rank = share * (double)(count - 1);
    size_t below = (size_t)rank, above = MIN(below + 1, count - 1);
    return sorted[below] + (sorted[above] - sorted[below]) * (rank - (double)below);
}

static size_t sort_measured(double *values, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            values[kept++] = values[i];
    stats_sort(values, kept);
    return kept;
}

static double sum_of_last(const double *values, size_t count, size_t last)
{
    double sum = 0;
    for (size_t i = count - last; i < count; i++)
        sum += values[i];
    return count ? sum : NAN;
}

struct summary stats_summarize(double *values, size_t count)
{
    count = sort_measured(values, count);
    size_t hundredth = (count + 99) / 100, thousandth = (count + 999) / 1000;
    double sum = sum_of_last(values, count, count);
    return (struct summary){
        .count = count,
        .sum = sum,
        .mean = sum / (double)count,
        .min = stats_percentile(values, count, 0),
        .p50 = stats_percentile(values, count, 0.5),
        .p95 = stats_percentile(values, count, 0.95),
        .p99 = stats_percentile(values, count, 0.99),
        .max = stats_percentile(values, count, 1),
        .slowest_1 = sum_of_last(values, count, hundredth) / (double)hundredth,
        .slowest_0_1 = sum_of_last(values, count, thousandth) / (double)thousandth,
    };
}

double stats_median(double *values, size_t count)
{
    return stats_percentile(values, sort_measured(values, count), 0.5);
}
