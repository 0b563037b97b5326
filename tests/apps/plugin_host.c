/* plugin_host PLUGIN ARGUMENTS...: twice loads the plugin privately, runs its main, and unloads it.
 */
#include "tests/apps/lib/check.h"

#include <dlfcn.h>

int main(int argc, char **argv)
{
    for (int round = 0; round < 2; round++) {
        void *plugin = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
        CHECK(plugin);
        int (*plugin_main)(int, char **) = dlsym(plugin, "main");
        CHECK(plugin_main(argc - 1, argv + 1) == 0);
        dlclose(plugin);
    }
    return 0;
}
