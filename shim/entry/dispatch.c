#include "shim/entry/dispatch.h"

#include "shim/entry/libraries.h"
#include "shim/record/recorder.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static _Atomic bool has_targets;

static int compare_name(const void *name, const void *offset)
{
    return strcmp(name, hook_names + *(const uint16_t *)offset);
}

/* With no call to libc, whose functions the caller may be in the middle of wrapping. */
static bool is_gl_name(const char *name)
{
    name += *name == 'e';
    return name[0] == 'g' && name[1] == 'l' && name[2] >= 'A' && name[2] <= 'Z';
}

int dispatch_find(const char *name)
{
    if (!name || !is_gl_name(name))
        return NOT_HOOKED;
    const uint16_t *found =
        bsearch(name, hook_name_offsets, hook_count, sizeof *found, compare_name);
    return found ? (int)(found - hook_name_offsets) : NOT_HOOKED;
}

hook_function dispatch_wrap(const char *name, hook_function found)
{
    int id = dispatch_find(name);
    if (id == NOT_HOOKED || !found || library_is_shim((void *)found))
        return found;
    has_targets = true;
    for (int slot = 0; slot < HOOK_SLOTS; slot++)
        if (hook_targets[id][slot] == found)
            return hook_address(id, slot);
    for (int slot = 1; slot < HOOK_SLOTS; slot++) {
        hook_function taken = nullptr;
        if (atomic_compare_exchange_strong(&hook_targets[id][slot], &taken, found) ||
            taken == found)
            return hook_address(id, slot);
    }
    record_limit(
        "more than 3 libraries offer one GL function; calls through the others are unseen");
    return found;
}

hook_function dispatch_resolve(int id)
{
    static _Atomic bool resolved_all;
    int saved_errno = errno;
    has_targets = true;
    /* All at once, because each lookup erases a dlerror that the app may have yet to read. */
    if (!atomic_exchange(&resolved_all, true))
        for (int other = 0; other < hook_count; other++)
            hook_targets[other][0] =
                (hook_function)libc_dlsym(RTLD_NEXT, hook_names + hook_name_offsets[other]);
    if (!hook_targets[id][0])
        hook_targets[id][0] = (hook_function)library_search(hook_names + hook_name_offsets[id]);
    dlerror();
    errno = saved_errno;
    return hook_targets[id][0];
}

void dispatch_revalidate(void)
{
    uintptr_t page_size = getpagesize(), mapped_page = 0;
    for (int slot = 0; has_targets && slot < HOOK_SLOTS; slot++) {
        for (int id = 0; id < hook_count; id++) {
            uintptr_t page = (uintptr_t)hook_targets[id][slot] & ~(page_size - 1);
            if (!page || page == mapped_page)
                continue;
            unsigned char resident;
            if (mincore((void *)page, 1, &resident) != 0 && errno == ENOMEM)
                hook_targets[id][slot] = nullptr;
            else
                mapped_page = page;
        }
    }
}
