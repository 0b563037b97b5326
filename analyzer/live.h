/* Reaches a running traced app through its ring. */
#pragma once

#include "analyzer/common/error.h"
#include "format/ring.h"

/* Opens the ring of process `pid`, given as the user typed it, or with nullptr of the only traced
 * app that is running. The caller ends with ring_close. */
bool live_find(const char *pid, struct ring *ring, GError **error);
/* Returns once the app has taken the command. `text` may be nullptr. */
bool live_send(struct ring *ring, enum command command, const char *text, GError **error);
