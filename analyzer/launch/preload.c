#include "analyzer/launch/preload.h"

#define LIBRARY "libgputrace.so"
#ifdef __aarch64__
#define NATIVE_FOLDER "lib/aarch64-linux-gnu"
#else
#define NATIVE_FOLDER "lib/x86_64-linux-gnu"
#endif

static bool has_library(const char *root, const char *folder)
{
    g_autofree char *path = g_build_filename(root, folder, LIBRARY, nullptr);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *library_folder(const char *root)
{
    /* ld.so expands $LIB for each process, so a 32-bit child gets the 32-bit recorder. */
    if (has_library(root, "lib/i386-linux-gnu") && has_library(root, NATIVE_FOLDER))
        return g_build_filename(root, "$LIB", nullptr);
    const char *const folders[] = {"", NATIVE_FOLDER, "lib"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (has_library(root, folders[i]))
            return g_build_filename(root, folders[i], nullptr);
    return nullptr;
}

static void prepend(const char *variable, const char *item)
{
    const char *rest = g_getenv(variable);
    g_autofree char *list = g_strjoin(":", item, rest && *rest ? rest : nullptr, nullptr);
    g_setenv(variable, list, true);
}

bool preload_export(GError **error)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", error);
    if (!executable)
        return false;
    g_autofree char *beside = g_path_get_dirname(executable);
    g_autofree char *prefix = g_path_get_dirname(beside);
    g_autofree char *folder = library_folder(beside);
    if (!folder && !(folder = library_folder(prefix)))
        return error_set(error,
                         "cannot find " LIBRARY " in %s or under %s/lib; run `make`, or "
                         "install gputrace again",
                         beside, prefix);
    if (strchr(folder, ':') || (strchr(folder, ' ') && strchr(folder, ';')))
        return error_set(error,
                         "the dynamic linker cannot load from %s; move gputrace to a path "
                         "with no colon or semicolon",
                         folder);
    /* ld.so splits LD_PRELOAD at spaces too, but not LD_LIBRARY_PATH. */
    bool by_name = strchr(folder, ' ');
    g_autofree char *path = g_build_filename(folder, LIBRARY, nullptr);
    if (by_name)
        prepend("LD_LIBRARY_PATH", folder);
    prepend("LD_PRELOAD", by_name ? LIBRARY : path);
    return true;
}
