/* The commands and enum names of Khronos XML registries. Lives until the generator exits. */
#pragma once

#include <glib.h>

struct parameter {
    GString *type;
    char *name;
};

struct command {
    char *name, *alias;
    GString *result;
    GPtrArray *parameters;
};

struct enumerant {
    char *name, *groups;
    guint64 value;
};

struct registry {
    GTree *commands; /* by name */
    GArray *enumerants;
};

void registry_init(struct registry *registry);
gboolean registry_read(struct registry *registry, const char *path, GError **error);
/* Gives each alias the parameter names of its original, so that one row can serve both. */
void registry_unify_aliases(struct registry *registry);
