/* Usage: generator FILE.xml... FILE.tbl... Prints the C source of every hook. */
#include "shim/generator/table.h"

#include <stdio.h>
#include <string.h>

/* The groups of gl.xml whose names appear in traces. */
#define NAMED_ENUMS                                                                            \
    "InternalFormat|BlendingFactor|BlendEquationMode|DepthFunction|StencilOp|TextureWrapMode|" \
    "TextureMinFilter"

/* What apps call in every frame. Their hooks share a few pages, which spares the cold TLB. */
#define COMMON_CALLS                                                                               \
    "^(gl(Enable|Disable|Blend(Func|Equation)(Separate)?|(Color|Depth)Mask|(Depth|Alpha|Stencil)"  \
    "Func|Viewport|Clear|DrawBuffers?|Draw(Arrays|(Range)?Elements)(Instanced|BaseVertex)?|Begin|" \
    "End|MatrixMode|(Push|Pop)Matrix|ActiveTexture|Bind(Texture|Buffer|VertexArray|Framebuffer)|"  \
    "Buffer(Sub)?Data|UseProgram|Uniform1i|GetError)(ARB)?|(glX|egl)SwapBuffers)$"

struct output {
    GPtrArray *rows;
    GString *names, *offsets, *addresses;
    int count;
    size_t offset;
};

static char *parameter_list(const struct command *command, gboolean with_types)
{
    GString *list = g_string_new("");
    for (guint i = 0; i < command->parameters->len; i++) {
        struct parameter *parameter = command->parameters->pdata[i];
        g_string_append_printf(list, "%s%s %s", i ? ", " : "",
                               with_types ? parameter->type->str : "", parameter->name);
    }
    return g_string_free(list, FALSE);
}

static gboolean print_hook(void *name, void *value, void *user)
{
    struct output *output = user;
    struct command *command = value;
    struct row *row = table_find(output->rows, command);
    if (!row)
        return FALSE;
    row->used = TRUE;
    g_autofree char *parameters = parameter_list(command, TRUE);
    g_autofree char *arguments = parameter_list(command, FALSE);
    g_autofree char *before = table_expand(row->before, command);
    g_autofree char *after = table_expand(row->after, command);
    const char *result = g_strstrip(command->result->str), *comma = *arguments ? "," : "";
    printf(
        "%sHOOK(%s, %s, %d, %zu, SHAPE_%s, %s, %s, (%s), (%s%s), (%s), (%s%s),\n     (%s), (%s))\n",
        g_str_equal(row->shape, "STEADY") ? "STEADY_" : "",
        g_regex_match_simple(COMMON_CALLS, name, 0, 0) ? "COMMON" : "OTHER", command->name,
        output->count, output->offset, row->shape, result,
        g_str_equal(result, "void") ? "VOID" : "VALUE", *parameters ? parameters : "void",
        parameters, comma, arguments, arguments, comma, before, after);
    g_string_append_printf(output->names, "\n    \"%s\\0\"", command->name);
    g_string_append_printf(output->offsets, "%zu, ", output->offset);
    g_string_append_printf(output->addresses, "    HOOK_ADDRESSES(%s, %d)\n", command->name,
                           output->count++);
    output->offset += strlen(name) + 1;
    return FALSE;
}

static void print_hooks(struct registry *registry, GPtrArray *rows)
{
    /* Offset 0 is the empty name, which means "outside GL". */
    struct output output = {rows, g_string_new("\"\\0\""), g_string_new(""), g_string_new(""), 0,
                            1};
    puts("#include \"shim/entry/hook.h\"\n");
    g_tree_foreach(registry->commands, print_hook, &output);
    printf("\nHOOK_TABLES(%d, %s,\n    %s)\n", output.count, output.names->str,
           output.offsets->str);
    printf("\nhook_function hook_address(int id, int slot)\n{\n"
           "    switch (id * HOOK_SLOTS + slot) {\n%s    }\n    return nullptr;\n}\n",
           output.addresses->str);
}

static void print_enum_names(const struct registry *registry)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    puts("\nconst char *gl_enum_name(GLenum value)\n{\n    switch (value) {");
    for (guint i = 0; i < registry->enumerants->len; i++) {
        struct enumerant *entry = &g_array_index(registry->enumerants, struct enumerant, i);
        /* Small values have many meanings. */
        if (entry->value > 0xff && g_regex_match_simple(NAMED_ENUMS, entry->groups, 0, 0) &&
            g_hash_table_add(seen, &entry->value))
            printf("    case %#x: return \"%s\";\n", (unsigned)entry->value,
                   entry->name + strlen("GL_"));
    }
    puts("    }\n    return nullptr;\n}");
}

int main(int count, char **paths)
{
    struct registry registry;
    GPtrArray *rows = g_ptr_array_new();
    GError *error = nullptr;
    registry_init(&registry);
    for (int i = 1; i < count; i++) {
        if (g_str_has_suffix(paths[i], ".xml") ? !registry_read(&registry, paths[i], &error)
                                               : !table_read(rows, paths[i], &error)) {
            g_printerr("%s: %s\n", paths[i], error->message);
            return 1;
        }
    }
    registry_unify_aliases(&registry);
    print_hooks(&registry, rows);
    print_enum_names(&registry);
    for (guint i = 0; i < rows->len; i++) {
        struct row *row = rows->pdata[i];
        if (!row->used) {
            g_printerr("no function is hooked by the row %s\n", g_regex_get_pattern(row->names));
            return 1;
        }
    }
    return 0;
}
