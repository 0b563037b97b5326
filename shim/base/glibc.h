/*
 * Included first in every file of the shim. glibc 2.32 and 2.34 gave these functions new versions;
 * asking for the first ones lets the library load on glibc 2.28, as in Steam's runtime.
 */
#pragma once

#if defined(__x86_64__)
#define GLIBC_FIRST "GLIBC_2.2.5"
#define GLIBC_SINCE(version) GLIBC_FIRST
#elif defined(__i386__)
#define GLIBC_FIRST "GLIBC_2.0"
#define GLIBC_SINCE(version) "GLIBC_" version
#else
#error "the shim supports x86-64 and i386"
#endif

#ifndef __SANITIZE_THREAD__
#define PIN(name, version) __asm__(".symver " #name "," #name "@" version);
PIN(dladdr, GLIBC_FIRST)
PIN(dladdr1, "GLIBC_2.3.3")
PIN(dlerror, GLIBC_FIRST)
PIN(dlopen, GLIBC_SINCE("2.1"))
PIN(dlvsym, GLIBC_SINCE("2.1"))
PIN(pthread_attr_getstack, GLIBC_SINCE("2.2"))
PIN(pthread_create, GLIBC_SINCE("2.1"))
PIN(pthread_getattr_np, GLIBC_SINCE("2.2.3"))
PIN(pthread_join, GLIBC_FIRST)
PIN(pthread_key_create, GLIBC_FIRST)
PIN(pthread_once, GLIBC_FIRST)
PIN(pthread_setspecific, GLIBC_FIRST)
PIN(pthread_sigmask, GLIBC_FIRST)
#undef PIN
#endif
