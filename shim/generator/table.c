#include "shim/generator/table.h"

#define VENDORS "ARB|EXT|OES|KHR|NV|APPLE|ANGLE|AMD|IMG|ATI"

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, nullptr);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, nullptr);
}

static gboolean add_row(GPtrArray *rows, const char *line, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\S+) +(\\w+)([^@]*)@?(.*)$", line, 0, 0);
    if (g_strv_length(parts) < 3) {
        g_set_error(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "no shape in the row %s", line);
        return FALSE;
    }
    g_autofree char *pattern = g_strdup_printf("^(%s)(" VENDORS ")?$", parts[1]);
    struct row *row = g_new0(struct row, 1);
    g_ptr_array_add(rows, row);
    row->shape = g_ascii_strup(parts[2], -1);
    row->before = g_strstrip(g_strdup(parts[3] ? parts[3] : ""));
    row->after = g_strstrip(g_strdup(parts[3] && parts[4] ? parts[4] : ""));
    row->names = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, error);
    return row->names != nullptr;
}

gboolean table_read(GPtrArray *rows, const char *path, GError **error)
{
    g_autofree char *text = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, error))
        return FALSE;
    g_autofree char *bare = replace("^#.*$", text, "");
    g_autofree char *joined = replace("\n +", bare, " ");
    g_auto(GStrv) lines = g_strsplit(joined, "\n", 0);
    for (char **line = lines; *line; line++)
        if (**line && !add_row(rows, *line, error))
            return FALSE;
    return TRUE;
}

static struct row *row_naming(GPtrArray *rows, const char *name)
{
    for (guint i = 0; name && i < rows->len; i++) {
        struct row *row = rows->pdata[i];
        if (g_regex_match(row->names, name, 0, nullptr))
            return row;
    }
    return nullptr;
}

struct row *table_find(GPtrArray *rows, const struct command *command)
{
    struct row *row = row_naming(rows, command->name);
    return row ? row : row_naming(rows, command->alias);
}

static gboolean has_parameter(const struct command *command, const char *name)
{
    for (guint i = 0; i < command->parameters->len; i++)
        if (g_str_equal(((struct parameter *)command->parameters->pdata[i])->name, name))
            return TRUE;
    return FALSE;
}

static gboolean choose(const GMatchInfo *match, GString *out, void *command)
{
    g_autofree char *list = g_match_info_fetch(match, 1);
    g_auto(GStrv) choices = g_strsplit(list, "|", 0);
    char **choice = choices;
    while (choice[1] && !has_parameter(command, *choice))
        choice++;
    g_string_append(out, *choice);
    return FALSE;
}

char *table_expand(const char *calls, const struct command *command)
{
    g_autoptr(GRegex) regex = g_regex_new("\\$\\{([^}]+)\\}", 0, 0, nullptr);
    return g_regex_replace_eval(regex, calls, -1, 0, 0, choose, (void *)command, nullptr);
}
