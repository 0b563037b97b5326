/* The boxes around the parts of a scene with the most layers. */
#pragma once

#include "analyzer/overdraw/samples.h"

struct region {
    int x, y, width, height; /* in the target's pixels, from the top left */
    int over, most;          /* its pixels have more layers than `over` */
    double fragments;        /* on those pixels */
};

/* Fills in up to OVERDRAW_TOP, the most fragments first, and returns how many. They are of the hot
 * pixels, or of the warm ones where too few are hot. */
int regions_find(const struct overdraw_target *target, struct region *regions);
