/*
 * Makes a library an interposer, built as overlays are: it wraps the swaps, the GetProcAddress
 * functions and dlsym. The one file that includes this defines swapped(). Before that it may
 * define BEFORE_SWAP, and MORE_WRAPPED as a list of its own wrappers.
 */
#pragma once

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

#ifdef __i386__
#define DLSYM_VERSION "GLIBC_2.0"
#elif defined __x86_64__
#define DLSYM_VERSION "GLIBC_2.2.5"
#else
#define DLSYM_VERSION "GLIBC_2.17"
#endif

typedef intptr_t swap_function(void *, void *, void *, intptr_t);
typedef void *lookup_function(const char *);

#define WRAPPED(SWAP, LOOKUP)         \
    SWAP(glXSwapBuffers)              \
    SWAP(eglSwapBuffers)              \
    SWAP(eglSwapBuffersWithDamageEXT) \
    SWAP(eglSwapBuffersWithDamageKHR) \
    LOOKUP(glXGetProcAddress)         \
    LOOKUP(glXGetProcAddressARB)      \
    LOOKUP(eglGetProcAddress)

#ifndef BEFORE_SWAP
#define BEFORE_SWAP()
#endif
#ifndef MORE_WRAPPED
#define MORE_WRAPPED(X)
#endif

static void swapped(void);
static void *wrap(const char *name, void *found);

static void *next_dlsym(void *handle, const char *name)
{
    static void *(*next)(void *, const char *);
    if (!next) {
        next = dlvsym(RTLD_NEXT, "dlsym", DLSYM_VERSION);
        next = next(RTLD_NEXT, "dlsym");
    }
    /* Volatile, because after a tail call RTLD_NEXT would start from our caller. */
    void *volatile found = next(handle, name);
    return found;
}

static void *next_of(void **known, const char *name)
{
    if (!*known)
        *known = next_dlsym(RTLD_NEXT, name);
    return *known;
}

#define SWAP(name)                                                           \
    static void *next_##name;                                                \
    swap_function name;                                                      \
    intptr_t name(void *display, void *surface, void *rects, intptr_t count) \
    {                                                                        \
        swap_function *next = next_of(&next_##name, #name);                  \
        BEFORE_SWAP();                                                       \
        intptr_t result = next(display, surface, rects, count);              \
        swapped();                                                           \
        return result;                                                       \
    }
#define LOOKUP(name)                                          \
    static void *next_##name;                                 \
    lookup_function name;                                     \
    void *name(const char *wanted)                            \
    {                                                         \
        lookup_function *next = next_of(&next_##name, #name); \
        return wrap(wanted, next(wanted));                    \
    }
WRAPPED(SWAP, LOOKUP)

static void *wrap(const char *name, void *found)
{
#define REPLACE(wrapper)                                          \
    if (found && found != wrapper && !strcmp(name, #wrapper)) {   \
        next_##wrapper = next_##wrapper ? next_##wrapper : found; \
        return wrapper;                                           \
    }
    WRAPPED(REPLACE, REPLACE)
    MORE_WRAPPED(REPLACE)
    return found;
}

void *dlsym(void *handle, const char *name)
{
    void *found = next_dlsym(handle, name);
    return handle == RTLD_NEXT || handle == RTLD_DEFAULT ? found : wrap(name, found);
}
