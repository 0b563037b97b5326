/* Where objects were made. That is often a helper, so its caller is named too. */
#pragma once

#include "analyzer/report.h"

/* Adds call_site and stack. */
void origin_add_json(cJSON *entry, struct run *run, int64_t stack);
/* From those keys: "waste_leak_texture (waste.c:25), from main.c:24". The caller frees it. */
char *origin_of(const cJSON *entry);
