#include "shim/record/unwind.h"

#include "shim/entry/libraries.h"

#include <execinfo.h>

static thread_local struct {
    bool known, in_wine;
    void *lowest;
    size_t size;
} own_stack __attribute__((tls_model("initial-exec")));

static void find_own_stack(void)
{
    pthread_attr_t attributes;
    own_stack.known = true;
    own_stack.in_wine = library_wine_is_loaded();
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    pthread_attr_getstack(&attributes, &own_stack.lowest, &own_stack.size);
    pthread_attr_destroy(&attributes);
}

/* A fiber's stack may end in a made-up return address, which the unwinder would read code from. */
static int unwind_to_caller(void **addresses, int most)
{
    int count = 0;
    for (int wanted = 1; wanted <= most && count == wanted - 1; wanted++)
        if ((count = backtrace(addresses, wanted)) && !library_is_shim(addresses[count - 1]))
            break;
    return count;
}

int unwind(void **addresses, int most)
{
    if (!own_stack.known)
        find_own_stack();
    /* Its unwind tables lead astray at the border with Windows code, and the app lies beyond. */
    if (own_stack.in_wine)
        return 0;
    if ((uintptr_t)__builtin_frame_address(0) - (uintptr_t)own_stack.lowest >= own_stack.size)
        return unwind_to_caller(addresses, most);
    return backtrace(addresses, most);
}
