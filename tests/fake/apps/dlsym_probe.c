/* dlsym_probe PLUGIN GL_LIBRARY: links no GL, and prints what dlsym and dlerror say. */
#include "tests/apps/lib/check.h"

#include <dlfcn.h>
#include <errno.h>

static void ask(const char *scope, void *handle, const char *name)
{
    errno = EDOM;
    void *found = dlsym(handle, name);
    int kept_errno = errno == EDOM;
    const char *error = dlerror();
    /* The text begins with the file that asked, which for a GL name may be the shim. */
    printf("%s %s: found %d, errno %d, %s\n", scope, name, found != nullptr, kept_errno,
           error ? strchr(error, ':') : "no error");
}

static void ask_all(const char *scope, void *handle)
{
    static const char *names[] = {"eglSwapBuffers", "glXSwapBuffers", "glDrawArrays",
                                  "glInvented",     "malloc",         "eglGetProcAddress"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        ask(scope, handle, names[i]);
}

static void ask_every_scope(void)
{
    ask_all("default", RTLD_DEFAULT);
    ask_all("next", RTLD_NEXT);
    ask_all("self", dlopen(nullptr, RTLD_NOW));
    ask_all("libm", dlopen("libm.so.6", RTLD_NOW));
}

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    CHECK(plugin);
    printf("sees itself: %d\n", ((int (*)(void))dlsym(plugin, "sees_itself"))());
    int (*chain_length)(int) = dlsym(RTLD_DEFAULT, "chain_length");
    printf("chain: %d\n", chain_length ? chain_length(10) : 0);
    dlerror();

    ask_every_scope();
    ask_all("local", dlopen(argv[2], RTLD_NOW | RTLD_LOCAL));
    ask_every_scope();
    CHECK(dlopen(argv[2], RTLD_NOW | RTLD_GLOBAL));
    ask_every_scope();
    return 0;
}
