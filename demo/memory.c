#include "demo/memory.h"

#include <err.h>
#include <stdlib.h>

void *memory_allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        err(EXIT_FAILURE, "cannot allocate %zu bytes", bytes);
    return memory;
}
