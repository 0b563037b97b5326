/* The result of `gputrace check`, as a ruling. */
#pragma once

#include "analyzer/gate/budgets.h"
#include "analyzer/gate/ruling.h"

extern const struct ruling_table check_table;

/* `path` is a trace, or a folder of runs whose medians are checked. */
cJSON *check_build(const struct budgets *budgets, const char *path,
                   const struct ruling_flags *flags, GError **error);
