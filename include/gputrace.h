/*
 * Optional hints for gputrace. There is nothing to link, and without the shim they do nothing.
 * Any thread may call them, with or without a GL context. C99 or C++, with GCC or Clang.
 */
#ifndef GPUTRACE_H
#define GPUTRACE_H

#if defined(__linux__)
#include <dlfcn.h>

/* Weak, so that an app which does not link libdl still builds. */
static void *gputrace_dlsym_(void *, const char *) __attribute__((weakref("dlsym")));

static inline void gputrace_hint_(const char *kind, const char *text)
{
    static void *entry;
    static int looked;
    if (!__atomic_load_n(&looked, __ATOMIC_ACQUIRE)) {
        void *found = gputrace_dlsym_ ? gputrace_dlsym_((void *)0, "gputrace_hint") : (void *)0;
        __atomic_store_n(&entry, found, __ATOMIC_RELAXED);
        __atomic_store_n(&looked, 1, __ATOMIC_RELEASE);
    }
    void *hint = __atomic_load_n(&entry, __ATOMIC_RELAXED);
    if (hint)
        (__extension__(void (*)(const char *, const char *)) hint)(kind, text);
}
#else
#define gputrace_hint_(kind, text) ((void)(text))
#endif

/* The frames from here on belong to this scene. */
static inline void gputrace_scene(const char *name)
{
    gputrace_hint_("scene", name);
}

/* Puts a note on the timeline. */
static inline void gputrace_mark(const char *text)
{
    gputrace_hint_("mark", text);
}

/* Saves the last ten seconds as a snapshot. */
static inline void gputrace_snapshot(void)
{
    gputrace_hint_("snapshot", "");
}

#endif
