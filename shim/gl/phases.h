/* What kind of drawing the current state amounts to, on the target of the thread's visit. */
#pragma once

#include "shim/gl/passes.h"

/* Each gives enum pass_trait bits. */
unsigned traits_of_target(const struct thread *thread);
unsigned traits_of_draw(const struct thread *thread, uint32_t texture_units);

enum phase phase_of(const struct visit *visit, unsigned traits);
