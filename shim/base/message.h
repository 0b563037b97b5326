/* Lines for the user, on the standard error that the app started with. */
#pragma once

#include "shim/base/base.h"

void message_init(void);
/* Any thread may queue one; the shim's own threads have no standard error to print it on. */
void message(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Only on the app's threads. */
void message_flush(void);
