/* Makes a draw a second time, into a canvas. The app's own draw always runs first. */
#pragma once

#include "shim/frames/call.h"
#include "shim/overdraw/studio.h"

/* Before the app's draw. Has the hook repeat it, or else counts why not. */
void repeat_prepare(struct call *call, struct sample *sample, const struct draw *draw);
