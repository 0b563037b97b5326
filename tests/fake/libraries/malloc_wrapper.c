/* The usual way to wrap malloc. It recurses for ever if dlsym allocates. */
#include <dlfcn.h>
#include <stdlib.h>

void *malloc(size_t size)
{
    static void *(*next)(size_t);
    if (!next)
        next = dlsym(RTLD_NEXT, "malloc");
    return next(size);
}
