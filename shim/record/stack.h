/* The app's call stacks. Each is written once; symbols are the analyzer's work. */
#pragma once

#include <stdint.h>

/* The id of the calling thread's stack, from the app's GL call outwards; 0 if there is none. */
int64_t stack_capture(void);
/* The first unwind loads a library, which should not happen inside a frame. */
void stack_prepare(void);
/* After a library is unloaded, an address may come to mean other code. */
void stack_forget_addresses(void);
