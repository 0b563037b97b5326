/* Context loss, seen in what the app is told: the shim never reads the reset status itself. */
#pragma once

#include "shim/frames/context.h"

void context_lost(struct context *context, const char *sign);
void context_reset_seen(struct context *context, GLenum status);
