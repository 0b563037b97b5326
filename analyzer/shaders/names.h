/* What people call a program. The texts are clean, and last as long as the run. */
#pragma once

#include "analyzer/run/run.h"

/* Its label, else its SHADER_NAME, else its first uniforms: "water". */
const char *program_name(struct run *run, int64_t hash);
/* For a sentence, with its keywords: "'water' (FOG, SHADOW)". */
const char *program_title(struct run *run, int64_t hash);
