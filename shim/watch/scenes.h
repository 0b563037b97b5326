/* Scene tags and marks, from debug markers, gputrace.h and `gputrace ctl`. Any thread may call. */
#pragma once

#include "shim/base/base.h"

/* An empty name leaves the scene. */
void scene_enter(struct text name);
/* 0 outside any scene. */
int64_t scene_current(void);
/* Lasts as long as the process; empty for 0. */
const char *scene_name(int64_t id);

/* What gputrace.h calls. */
EXPORT void gputrace_hint(const char *kind, const char *text);
