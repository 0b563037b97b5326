/* The whole run's figures in the report's `shaders`. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/shaders/ledger.h"

/* Adds the counts, the cache hit rates, `total_ms`, `times` and `after_startup`. */
void shader_totals_add_json(cJSON *shaders, struct run *run);
/* The share of programs that came from the app's saved binaries; NAN if it keeps none. */
double app_cache_hit_rate(const struct ledger *ledger);
