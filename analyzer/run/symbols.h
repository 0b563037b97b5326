/* Turns recorded call stacks into functions, files and lines, from the binaries on this machine. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/run/run.h"

/* "water.c:88", else "water_draw (game+0x1a2b)", else "game+0x1a2b", for the innermost frame that
 * is the app's own. nullptr without a stack. Lasts as long as the run. */
const char *stack_call_site(struct run *run, int64_t stack);
/* Adds an array of {function, file, line, module, offset}, innermost first, with inlined calls as
 * frames of their own; or null. */
void stack_add_json(cJSON *parent, const char *key, struct run *run, int64_t stack);

void symbols_finish(struct run *run);
