#include "shim/generator/registry.h"

#include <string.h>

struct reading {
    struct registry *registry;
    struct command *command;
    GString *type; /* of the <proto> or <param> being read */
    char **name;
};

static const char *attribute(const char **names, const char **values, const char *wanted)
{
    for (; *names; names++, values++)
        if (g_str_equal(*names, wanted))
            return *values;
    return nullptr;
}

static void start_element(GMarkupParseContext *, const char *element, const char **names,
                          const char **values, void *user, GError **)
{
    struct reading *reading = user;
    struct command *command = reading->command;
    const char *name = attribute(names, values, "name");
    const char *groups = attribute(names, values, "group");
    if (g_str_equal(element, "proto")) {
        command = reading->command = g_new0(struct command, 1);
        command->parameters = g_ptr_array_new();
        reading->type = command->result = g_string_new("");
        reading->name = &command->name;
    } else if (command && g_str_equal(element, "param")) {
        struct parameter *parameter = g_new0(struct parameter, 1);
        g_ptr_array_add(command->parameters, parameter);
        reading->type = parameter->type = g_string_new("");
        reading->name = &parameter->name;
    } else if (command && g_str_equal(element, "alias")) {
        command->alias = g_strdup(name);
    } else if (groups && g_str_equal(element, "enum")) {
        struct enumerant found = {g_strdup(name), g_strdup(groups),
                                  g_ascii_strtoull(attribute(names, values, "value"), nullptr, 0)};
        g_array_append_val(reading->registry->enumerants, found);
    }
}

static void end_element(GMarkupParseContext *, const char *element, void *user, GError **)
{
    struct reading *reading = user;
    if (g_str_equal(element, "proto") || g_str_equal(element, "param"))
        reading->type = nullptr;
    if (reading->command && g_str_equal(element, "command")) {
        g_tree_insert(reading->registry->commands, reading->command->name, reading->command);
        reading->command = nullptr;
    }
}

static void read_text(GMarkupParseContext *context, const char *text, gsize size, void *user,
                      GError **)
{
    struct reading *reading = user;
    if (!reading->type)
        return;
    if (g_str_equal(g_markup_parse_context_get_element(context), "name"))
        *reading->name = g_strndup(text, size);
    else
        g_string_append_len(reading->type, text, size);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

void registry_init(struct registry *registry)
{
    registry->commands = g_tree_new(compare_names);
    registry->enumerants = g_array_new(FALSE, FALSE, sizeof(struct enumerant));
}

gboolean registry_read(struct registry *registry, const char *path, GError **error)
{
    static const GMarkupParser parser = {start_element, end_element, read_text, nullptr, nullptr};
    g_autofree char *text = nullptr;
    struct reading reading = {.registry = registry};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &reading, nullptr);
    /* Starting at the first tag steps over gl.xml's byte order mark. */
    return g_file_get_contents(path, &text, nullptr, error) &&
           g_markup_parse_context_parse(context, text + strcspn(text, "<"), -1, error);
}

static gboolean unify_alias(void *, void *value, void *commands)
{
    struct command *alias = value;
    struct command *original = alias->alias ? g_tree_lookup(commands, alias->alias) : nullptr;
    if (original && original->parameters->len == alias->parameters->len)
        for (guint i = 0; i < alias->parameters->len; i++)
            ((struct parameter *)alias->parameters->pdata[i])->name =
                ((struct parameter *)original->parameters->pdata[i])->name;
    return FALSE;
}

void registry_unify_aliases(struct registry *registry)
{
    g_tree_foreach(registry->commands, unify_alias, registry->commands);
}
