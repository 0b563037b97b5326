#include "shim/entry/libraries.h"

#include "shim/base/glibc.h"

#include <dlfcn.h>
#include <link.h>

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _etext[] __attribute__((visibility("hidden")));

/* Wrappers have no versions. This must not allocate or call anything that may be wrapped: a malloc
 * wrapper or a sanitizer calls dlsym to find the functions behind its own. */
void *libc_function(_Atomic(void *) *cache, const char *name)
{
    if (!*cache)
        *cache = dlvsym(RTLD_NEXT, name, GLIBC_FIRST);
    return *cache;
}

void *libc_dlsym(void *handle, const char *name)
{
    static _Atomic(void *) cache;
    /* Volatile, so not a tail call: RTLD_NEXT goes by the return address. */
    void *volatile found =
        ((void *(*)(void *, const char *))libc_function(&cache, "dlsym"))(handle, name);
    return found;
}

void libc_dlclose(void *handle)
{
    static _Atomic(void *) cache;
    ((int (*)(void *))libc_function(&cache, "dlclose"))(handle);
}

bool library_is_shim(const void *address)
{
    return (uintptr_t)address >= (uintptr_t)__ehdr_start && (uintptr_t)address < (uintptr_t)_etext;
}

void *library_symbol(const char *library, const char *name)
{
    void *handle = *library ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (!handle)
        return nullptr;
    void *found = libc_dlsym(handle, name);
    libc_dlclose(handle);
    return library_is_shim(found) ? nullptr : found;
}

static const struct link_map *library_at(const void *address)
{
    Dl_info info;
    void *library = nullptr;
    return dladdr1(address, &info, &library, RTLD_DL_LINKMAP) ? library : nullptr;
}

void *library_symbol_near(const void *address, const char *name)
{
    const struct link_map *library = library_at(address);
    return library ? library_symbol(library->l_name, name) : nullptr;
}

/* Only names are gathered: dlopen inside dl_iterate_phdr can deadlock. */
static int gather_name(struct dl_phdr_info *library, size_t, void *names)
{
    const void *inside = library->dlpi_phdr;
    if (library_is_shim(inside))
        ((struct buffer *)names)->size = 0; /* what comes earlier may forward to us */
    else
        buffer_append(names, library->dlpi_name, strlen(library->dlpi_name) + 1);
    return 0;
}

void *library_search(const char *name)
{
    void *found = libc_dlsym(RTLD_NEXT, name);
    struct buffer names = {};
    if (!found)
        dl_iterate_phdr(gather_name, &names);
    for (struct text rest = buffer_text(&names), library; !found && text_split(&rest, 0, &library);)
        found = library_symbol(library.data, name);
    buffer_finish(&names);
    return found;
}

bool library_is_program(const void *address)
{
    const struct link_map *library = library_at(address);
    return library && !library->l_prev;
}

bool library_is_angle(const void *address)
{
    const struct link_map *library = library_at(address);
    const char *strings = nullptr;
    uintptr_t soname = 0;
    for (const ElfW(Dyn) *entry = library ? library->l_ld : nullptr; entry && entry->d_tag;
         entry++) {
        if (entry->d_tag == DT_STRTAB)
            strings = (const char *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_SONAME)
            soname = entry->d_un.d_val;
    }
    /* A system's libraries have a version in their names. */
    return soname && (uintptr_t)strings > library->l_addr &&
           (!strcmp(strings + soname, "libEGL.so") || !strcmp(strings + soname, "libGLESv2.so"));
}

static int is_wine(struct dl_phdr_info *library, size_t, void *)
{
    return !strcmp(basename(library->dlpi_name), "ntdll.so");
}

bool library_wine_is_loaded(void)
{
    return dl_iterate_phdr(is_wine, nullptr);
}
