/* What people call a program. The texts are clean, and last as long as the trace. */
#pragma once

#include "analyzer/shaders/catalog.h"

/* Its label, else its SHADER_NAME, else the uniforms that set it apart: "water". */
const char *program_name(struct run *run, int64_t hash);
/* For a sentence, with its keywords: "'water' (FOG, SHADOW)". */
const char *program_title(struct run *run, int64_t hash);

/* The operators and calls in its fragment stage's text, as a rough cost. NAN if unknown. */
double program_fragment_cost(struct run *run, int64_t hash);

const char *variant_name(struct catalog *catalog, const struct variant *variant);
const char *variant_title(struct catalog *catalog, const struct variant *variant);
/* The names of its variants: "terrain, models". */
const char *family_name(struct catalog *catalog, const struct family *family);
/* "fragment shader of 'water' (FOG)" */
const char *source_title(struct catalog *catalog, int64_t hash);
