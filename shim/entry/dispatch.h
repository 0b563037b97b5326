/*
 * Where each hook forwards to. A function has several hooks, or slots: slot 0 is the exported
 * symbol, and each of the others stands for one pointer that a lookup found. Any thread may call.
 */
#pragma once

#include "shim/base/base.h"

typedef void (*hook_function)(void);

enum { HOOK_SLOTS = 4, NOT_HOOKED = -1 };

#pragma GCC visibility push(hidden)
/* Generated. Ids follow the order of the names. */
extern const int hook_count;
extern const char hook_names[];
extern const size_t hook_names_size;
extern const uint16_t hook_name_offsets[];
extern _Atomic(hook_function) hook_targets[][HOOK_SLOTS];
hook_function hook_address(int id, int slot);
#pragma GCC visibility pop

int dispatch_find(const char *name);
/* The hook to hand out in place of `found`, or `found` itself. */
hook_function dispatch_wrap(const char *name, hook_function found);
/* What an exported hook stands in front of. nullptr if no loaded library has it. */
COLD hook_function dispatch_resolve(int id);
/* Forgets the targets that have been unloaded. */
void dispatch_revalidate(void);
