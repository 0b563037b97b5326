#include "shim/gpu/quirks.h"

#include "shim/base/clock.h"

/* llvmpipe's cost is the worst measured: OpenArena on two cores. Most apps pay far less. */
static const struct quirks table[] = {
    {"llvmpipe", .deferred = true, .split_cost_ns = 140 * MICROSECOND},
    {"", .split_cost_ns = MICROSECOND},
};

const struct quirks *quirks_of(const char *renderer)
{
    const struct quirks *quirks = table;
    /* NOLINTNEXTLINE(*ArrayBound): the last name is found in any */
    while (!strstr(renderer, quirks->renderer))
        quirks++;
    return quirks;
}
