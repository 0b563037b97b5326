/* What people call a pass. The texts are clean, and last as long as the run. */
#pragma once

#include "analyzer/run/run.h"

/* From its state: "opaque", "shadow", "post-process". nullptr if the pass is not defined. */
const char *pass_kind(const struct run *run, int64_t id);
/* Its debug group, else its kind and target: "water", "opaque 2 (RGBA8)". */
const char *pass_name(struct run *run, int64_t id);
