/* How timestamps behave on each renderer. */
#pragma once

#include "shim/base/base.h"

struct quirks {
    char renderer[16]; /* found anywhere in GL_RENDERER */
    /*
     * Draws are binned and run at the next flush, and a stamp reports the end of all of them, on
     * the CPU's clock. Work is then timed from the flush to one closing stamp. A dispatch runs
     * inside its call.
     */
    bool deferred;
    int64_t split_cost_ns; /* of one more segment, beyond the calls that make its stamps */
};

const struct quirks *quirks_of(const char *renderer);
