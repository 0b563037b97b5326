/* The hook table; shim/README.md gives its syntax. Lives until the generator exits. */
#pragma once

#include "shim/generator/registry.h"

struct row {
    GRegex *names;
    char *shape, *before, *after;
    gboolean used;
};

gboolean table_read(GPtrArray *rows, const char *path, GError **error);
/* The first row that names the command itself, else the first that names its original. */
struct row *table_find(GPtrArray *rows, const struct command *command);
/* Replaces each ${a|b|0} with the first alternative that the command can supply. */
char *table_expand(const char *calls, const struct command *command);
