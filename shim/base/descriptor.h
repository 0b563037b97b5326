/* A descriptor in the app's table. The app may close it and reuse the number at any time. */
#pragma once

#include "shim/base/base.h"

struct descriptor {
    int number;
    uint64_t device, inode; /* 0 if it was not open */
};

struct descriptor descriptor_note(int number);
bool descriptor_is_unchanged(const struct descriptor *descriptor);
/* Opens for reading, at a number too high to change those that the app is given. */
struct descriptor descriptor_open(const char *path);
void descriptor_close(struct descriptor *descriptor);
