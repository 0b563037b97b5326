/*
 * Decides whether a time differs between two sets of runs. Runs are the samples, because the frames
 * of one run share its noise. docs/compare.md gives the method.
 */
#pragma once

#include <stddef.h>

/* The mean of the faster runs: a disturbance only ever slows a run down. */
struct estimate {
    size_t runs, kept;
    double value; /* NAN with no runs */
    double error; /* its standard error; NAN with one run */
};

/* Leaves NANs out. */
struct estimate estimate_of(const double *values, size_t count);

enum outcome {
    OUTCOME_UNCHANGED,
    OUTCOME_IMPROVED,
    OUTCOME_TRADED,     /* worse, but for a faster frame; shifts_judge never gives it */
    OUTCOME_UNRESOLVED, /* no sign of a change, but too noisy to rule one out */
    OUTCOME_SUSPECT,    /* looks worse, short of proof */
    OUTCOME_REGRESSED,
};

struct shift {
    struct estimate base, new;
    double least_effect; /* in the unit of the values, as are the next two */
    /* How far a change in the machine could have moved the value up, and down. */
    double machine_up, machine_down;

    /* Set by shifts_judge. */
    enum outcome outcome;
    double p;         /* one-sided, for a slowdown, before the correction for the family */
    double more_runs; /* on each side, to settle it; NAN if settled, or if no number would */
};

/* Allows for a witness: the time of some fixed work in the same runs, which only the machine can
 * have changed. A change by more than the factor `most` is taken as one by that factor. */
void shift_allow_for(struct shift *shift, struct estimate base, struct estimate new, double most);
/* True if what the machine cannot explain is too little to matter. */
bool shift_is_the_machines(const struct shift *shift);
/* Judges a family of shifts together, so that more of them bring no more false alarms. */
void shifts_judge(struct shift *const *family, size_t count);

/* The chance that Student's t with `freedom` degrees of freedom exceeds `t`. */
double student_tail(double t, int freedom);
