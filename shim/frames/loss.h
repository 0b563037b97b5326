/* Context loss, seen in what the app is told: the shim never reads the reset status itself. */
#pragma once

#include "shim/frames/context.h"

void context_lost(struct context *context, const char *sign);
void context_reset_seen(struct context *context, GLenum status);
/* An app may never ask why its swaps fail, but the timer queries can tell. Returns `succeeded`. */
bool loss_check_swap(struct call *call, bool succeeded);
