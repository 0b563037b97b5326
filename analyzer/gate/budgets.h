/* The budgets file of `gputrace check`. docs/compare.md gives its syntax. */
#pragma once

#include "analyzer/common/error.h"
#include "analyzer/gate/metric.h"

#define EVERY_SCENE "*"

/* The texts are clean and interned. */
struct limit {
    const char *scene; /* nullptr for the run as a whole */
    const char *key;   /* "frame_ms.p99" */
    enum unit unit;
    bool is_floor;
    double value;
};

struct budgets {
    GArray *limits; /* at least one */
    bool allow_kill;
};

/* Call budgets_finish whatever the result. */
bool budgets_init(struct budgets *budgets, const char *path, GError **error);
void budgets_finish(struct budgets *budgets);
const struct limit *budgets_find(const struct budgets *budgets, const char *scene, const char *key);
