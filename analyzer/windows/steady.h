/* A window's figures after startup; of all its frames if it never got that far. */
#pragma once

#include "analyzer/run/run.h"

struct frame_sums steady_sums(const struct window *window);
double steady_gpu_mean_us(const struct window *window); /* NAN if none was measured */
