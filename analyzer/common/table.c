#include "analyzer/common/table.h"

#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"

enum { LONGEST_CELL = 48 };

struct column {
    bool right;
    int width;
};

struct table {
    GPtrArray *cells;
    size_t count;
    struct column columns[];
};

struct table *table_create(const char *titles)
{
    g_auto(GStrv) names = g_strsplit(titles, "|", 0);
    size_t count = g_strv_length(names);
    struct table *table = g_malloc0(sizeof *table + count * sizeof *table->columns);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    table->count = count;
    for (size_t i = 0; i < count; i++) {
        table->columns[i].right = *names[i] == '>';
        table_cell(table, "%s", names[i] + table->columns[i].right);
    }
    return table;
}

void table_cell(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    size_t column = table->cells->len % table->count;
    if (column + 1 < table->count && g_utf8_strlen(cell, -1) > LONGEST_CELL + (glong)strlen("…"))
        g_strlcpy(g_utf8_offset_to_pointer(cell, LONGEST_CELL), "…", sizeof "…");
    table->columns[column].width = MAX(table->columns[column].width, text_width(cell));
    g_ptr_array_add(table->cells, cell);
}

void table_number(struct table *table, double value, int decimals)
{
    table_cell(table, "%s", format_number(value, decimals).text);
}

void table_print(struct table *table, FILE *out)
{
    g_autoptr(GString) line = g_string_new("");
    for (size_t i = 0; i < table->cells->len; i++) {
        const struct column *column = &table->columns[i % table->count];
        const char *cell = table->cells->pdata[i];
        int padding = column->width - text_width(cell);
        g_string_append_printf(line, "  %*s%s%*s", column->right ? padding : 0, "", cell,
                               column->right ? 0 : padding, "");
        if ((i + 1) % table->count)
            continue;
        bool titles = i < table->count;
        fprintf(out, "%s%s%s\n", titles ? style(out, STYLE_DIM) : "", g_strchomp(line->str),
                titles ? style(out, STYLE_PLAIN) : "");
        g_string_truncate(line, 0);
    }
    g_ptr_array_unref(table->cells);
    g_free(table);
}
