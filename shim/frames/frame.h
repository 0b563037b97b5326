/* Where frames begin and end. */
#pragma once

#include "format/options.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"

/* After every successful make-current. */
void frame_context_is_current(struct call *call);
void swap_begin(struct call *call, enum window_system system, void *display, uintptr_t surface);
void swap_end(struct call *call, bool succeeded);
/* After a call that ends a frame if the frame_boundary option names it. */
void frame_boundary(struct call *call, enum frame_boundary boundary);
