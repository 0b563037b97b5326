/* Makes traces that pass their checksums and hold nonsense, and puts them through the analyzer. */
#pragma once

#include "format/bytes.h"

/* Appends a copy of `trace` in which a few records are changed, repeated, dropped or invented. */
void mutate_trace(struct text trace, uint64_t seed, struct buffer *out);
/* Builds the report and writes every output. False if the trace was refused. */
bool render_everything(struct text trace);
