/* Whether a second draw would repeat stores to images, buffers or atomic counters. */
#pragma once

#include "shim/overdraw/studio.h"

bool draw_may_store(const struct studio *studio);
