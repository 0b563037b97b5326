/* What a sanitizer in the app asks of whoever is loaded. An app's own answers come first. */
#include "shim/base/base.h"

const char *__asan_default_options(void);
const char *__tsan_default_suppressions(void);

/* GCC's runtime exits if any preload comes before it, in case that one wraps malloc. */
EXPORT const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0";
}

#ifndef __SANITIZE_THREAD__
/* It sees our calls to libc, but not the atomics that order them. */
EXPORT const char *__tsan_default_suppressions(void)
{
    return "race:libgputrace.so\n";
}
#endif
