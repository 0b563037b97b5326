/* The result of `gputrace history`: each metric by night, and the nights on which it changed. */
#pragma once

#include "analyzer/common/json.h"

cJSON *history_build(const char *folder, GError **error);
/* Without `all`, only frame times and what changed get a line. */
void history_print(const cJSON *history, bool all);
