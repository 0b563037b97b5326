// Allocation for a program that cannot go on without it.
#ifndef DEMO_MEMORY_H
#define DEMO_MEMORY_H

#include <stddef.h>

// Zeroed memory that the caller frees. Exits if there is none.
void *memory_allocate(size_t bytes);

#endif
