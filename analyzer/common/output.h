/* Output files that appear whole or not at all, and never take the place of an input. */
#pragma once

#include "analyzer/common/error.h"

#include <stdio.h>

struct output {
    FILE *file;
    char *path, *temporary;
};

/* Notes a file that this process reads. Traces and JSON files note themselves. */
void output_protect(const char *input_path);

/* A nullptr path or "-" is stdout. Refuses an input, and any trace. */
bool output_open(struct output *output, const char *path, GError **error);
/* Puts the file in place, unless a write failed. */
bool output_commit(struct output *output, GError **error);
void output_abandon(struct output *output);
/* All three steps, for bytes that are at hand. */
bool output_write(const char *path, const void *bytes, size_t size, GError **error);
