/* Reads pixels, whatever the app has set up for its own reads. Call between studio_enter and
 * studio_leave. */
#pragma once

#include "shim/overdraw/studio.h"

/* Adds the canvas that is bound for reading to the tally, and its totals to `fragments`. False if
 * memory ran out. */
bool read_counts(const struct studio *studio, struct tally *tally, int64_t *fragments);
/* Leaves it empty if the window cannot be read. */
void read_screenshot(const struct studio *studio, int width, int height, struct screenshot *shot);
