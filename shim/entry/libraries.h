/* The shim's private questions to the dynamic linker. Most of them change `dlerror`. */
#pragma once

#include "shim/base/base.h"

/* These pass by every wrapper, ours included. The first keeps its answer in `cache`. */
void *libc_function(_Atomic(void *) *cache, const char *name);
void *libc_dlsym(void *handle, const char *name);
void libc_dlclose(void *handle);

/* A symbol of a library that is loaded already, or of its dependencies; never one of the shim's. */
void *library_symbol(const char *library, const char *name);
/* The same, in the library that holds `address`. */
void *library_symbol_near(const void *address, const char *name);
/* The same, in whatever follows the shim, or else in a library that was loaded locally. */
void *library_search(const char *name);

bool library_is_shim(const void *address);
bool library_is_program(const void *address);
/* ANGLE, as in Chromium, is an app of the real driver: the calls that it makes are the ones traced.
 */
bool library_is_angle(const void *address);
bool library_wine_is_loaded(void);
