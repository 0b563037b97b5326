/* Finds where a series of nightly values stepped to a new level. */
#pragma once

#include <glib.h>

struct step {
    size_t at;            /* the first value of the new level */
    double before, after; /* the medians of the two levels */
    bool confirmed;       /* false when it rests on the last value of a noisy series alone */
    size_t previous;      /* the last value of the old level */
};

struct step_rule {
    double least_share, least_size; /* of a step; it needs both */
    bool noisy;                     /* a lone odd value is then an accident, not two steps */
};

/* An array of struct step, in order. NANs in `values` are passed over. */
GArray *steps_find(const double *values, size_t count, struct step_rule rule);
