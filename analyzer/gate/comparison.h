/* The result of `gputrace compare`, as a ruling. */
#pragma once

#include "analyzer/gate/ruling.h"

extern const struct ruling_table comparison_table;

/* Each path is a trace or a folder of traces. */
cJSON *comparison_build(const char *base_path, const char *new_path,
                        const struct ruling_flags *flags, GError **error);
