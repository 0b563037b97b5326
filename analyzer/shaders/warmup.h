/* The warm-up list: for each scene, the programs and states to prepare before it starts. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/run/run.h"

/*
 * Adds `warmup`: [{scene, ms, program_count, programs: [{hash, name, keywords, frame, ms,
 * states}]}], with scenes in order of appearance. Only the `most` costliest programs are listed.
 */
void warmup_add_json(cJSON *parent, struct run *run, size_t most);
