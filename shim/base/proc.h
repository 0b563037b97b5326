/* Reading small files under /proc and /etc. */
#pragma once

#include "shim/base/base.h"

/* Reads the start of a file into `text`, terminated and with no final newline; empty on failure. */
char *read_small_file(char *text, size_t size, const char *path);
/* The same for /proc/self/task/THREAD/FILE. */
char *read_thread_file(char *text, size_t size, int thread_id, const char *file);
/* Visits the numbers that name a folder's entries: thread ids, or descriptors. */
void for_each_number_in(const char *folder, void visit(int number, void *user), void *user);
