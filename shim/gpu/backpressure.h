/* max_frames_in_flight: a fence after each swap, and a wait for the oldest. */
#pragma once

struct call;
struct window;

/* The current context must accept calls. */
void backpressure_apply(struct call *call, struct window *window);
