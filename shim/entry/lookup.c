/* dlsym and dlclose. A lookup succeeds or fails as it would without the shim. */
#include "shim/base/glibc.h"
#include "shim/entry/dispatch.h"
#include "shim/entry/libraries.h"
#include "shim/record/stack.h"

#include <dlfcn.h>
#include <errno.h>

typedef void *lookup_function(void *handle, const char *name);

/* The next one, not libc's, so that a second preload sees lookups too. */
static void *next_function(_Atomic(void *) *cache, const char *name)
{
    if (!*cache)
        *cache = libc_dlsym(RTLD_NEXT, name);
    return *cache;
}

static lookup_function *next_dlsym(void)
{
    static _Atomic(void *) cache;
    return (lookup_function *)next_function(&cache, "dlsym");
}

/* Fails, and leaves dlerror saying so. */
static void *miss(void *, const char *name)
{
    return libc_dlsym(RTLD_NEXT, name);
}

/* The lookup landed on one of our exports, which exist whether or not GL is loaded. */
static void *find_behind_export(void *handle, const char *name, const void *caller)
{
    void *found = libc_dlsym(handle, name);
    if (!library_is_shim(found))
        return found;
    found = libc_dlsym(RTLD_NEXT, name);
    return found || handle != RTLD_DEFAULT ? found : library_symbol_near(caller, name);
}

static void *look_up_hooked(void *handle, const char *name)
{
    void *found = next_dlsym()(handle, name);
    if (!found)
        return nullptr;
    int saved_errno = errno;
    if (library_is_shim(found))
        found = find_behind_export(handle, name, __builtin_return_address(0));
    /* A wrapper that comes before us calls our export in its turn. */
    else if (handle == RTLD_DEFAULT)
        return found;
    if (found && !library_is_angle(found))
        found = (void *)dispatch_wrap(name, (hook_function)found);
    dlerror();
    errno = saved_errno;
    return found ? found : miss(handle, name);
}

/* Picks the function that the trampoline jumps to. */
__attribute__((used)) static lookup_function *route_lookup(void *handle, const char *name,
                                                           const void *caller)
{
    if (dispatch_find(name) == NOT_HOOKED)
        return next_dlsym();
    if (handle != RTLD_NEXT)
        return look_up_hooked;
    return library_is_program(caller) && !libc_dlsym(RTLD_NEXT, name) ? miss : next_dlsym();
}

/* glibc takes the scope of a lookup from the return address, so it must stay the app's. */
__asm__(".pushsection .text\n"
        ".globl dlsym\n"
        ".type dlsym, @function\n"
        "dlsym:\n"
        ".cfi_startproc\n"
#if defined(__x86_64__)
        "endbr64\n"
        "mov (%rsp), %rdx\n"
        "sub $24, %rsp\n"
        ".cfi_adjust_cfa_offset 24\n"
        "mov %rdi, (%rsp)\n"
        "mov %rsi, 8(%rsp)\n"
        "call route_lookup\n"
        "mov (%rsp), %rdi\n"
        "mov 8(%rsp), %rsi\n"
        "add $24, %rsp\n"
        ".cfi_adjust_cfa_offset -24\n"
        "jmp *%rax\n"
#else
        "endbr32\n"
        "pushl (%esp)\n"
        "pushl 12(%esp)\n"
        "pushl 12(%esp)\n"
        ".cfi_adjust_cfa_offset 12\n"
        "call route_lookup\n"
        "add $12, %esp\n"
        ".cfi_adjust_cfa_offset -12\n"
        "jmp *%eax\n"
#endif
        ".cfi_endproc\n"
        ".size dlsym, . - dlsym\n"
        ".popsection");

EXPORT int dlclose(void *handle)
{
    static _Atomic(void *) cache;
    int result = ((int (*)(void *))next_function(&cache, "dlclose"))(handle);
    int saved_errno = errno;
    dispatch_revalidate();
    stack_forget_addresses();
    errno = saved_errno;
    return result;
}
