/* The loaded ELF file that holds an address. */
#pragma once

#include "shim/base/base.h"

struct module {
    uintptr_t bias;    /* what was added to the file's addresses */
    const char *name;  /* empty for the program */
    char build_id[81]; /* hex; empty if it has none */
};

bool module_find(const void *address, struct module *module);
