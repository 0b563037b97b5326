/* A library whose dlsym answers depend on who is asking. Tests load several copies. */
#include <dlfcn.h>
#include <stdio.h>

int chain_length(int limit);
int sees_itself(void);

int chain_length(int limit)
{
    int (*next)(int) = dlsym(RTLD_NEXT, "chain_length");
    return 1 + (next && limit ? next(limit - 1) : 0);
}

int sees_itself(void)
{
    return dlsym(RTLD_DEFAULT, "sees_itself") != nullptr;
}

/* When preloaded after the shim, this runs before any constructor of the shim's. */
__attribute__((constructor)) static void ask_early(void)
{
    printf("early: %d %d\n", dlsym(RTLD_NEXT, "malloc") != nullptr,
           dlsym(RTLD_DEFAULT, "glXSwapBuffers") != nullptr);
}
