#include "analyzer/shaders/names.h"

#include <inttypes.h>

#define NAME_DEFINE "SHADER_NAME="
enum { MOST_SHOWN = 4 };

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The distinct lines of one text field of all the program's sources. */
static GPtrArray *source_lines(struct run *run, int64_t hash, size_t field)
{
    GPtrArray *lines = g_ptr_array_new();
    const struct record_program *program = DEFINITION(&run->trace, program, hash);
    struct cursor cursor = cursor_over(program ? program->sources : text_of(""));
    while (cursor_has_more(&cursor)) {
        const char *source =
            trace_definition(&run->trace, RECORD_source, (int64_t)cursor_varint(&cursor));
        struct text rest = source ? *(const struct text *)(source + field) : text_of("");
        for (struct text line; lines->len < 256 && text_split(&rest, '\n', &line);) {
            const char *text = trace_text_or_null(&run->trace, line);
            if (text && !g_ptr_array_find(lines, text, NULL))
                g_ptr_array_add(lines, (void *)text);
        }
    }
    return lines;
}

static char *first_few(GPtrArray *words)
{
    GString *list = g_string_new("");
    for (size_t i = 0; i < MIN(words->len, MOST_SHOWN); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)words->pdata[i]);
    return g_string_free(g_string_append(list, words->len > MOST_SHOWN ? ", …" : ""), false);
}

const char *program_name(struct run *run, int64_t hash)
{
    const struct record_program_label *label = DEFINITION(&run->trace, program_label, hash);
    if (label && label->label.size)
        return trace_text(&run->trace, label->label);
    g_autoptr(GPtrArray) defines = source_lines(run, hash, offsetof(struct record_source, defines));
    for (size_t i = 0; i < defines->len; i++)
        if (g_str_has_prefix(defines->pdata[i], NAME_DEFINE))
            return (char *)defines->pdata[i] + strlen(NAME_DEFINE);
    g_autoptr(GPtrArray) uniforms =
        source_lines(run, hash, offsetof(struct record_source, uniforms));
    g_autofree char *list = first_few(uniforms);
    if (*list)
        return trace_printf(&run->trace, "%s", list);
    return hash ? trace_printf(&run->trace, "%016" PRIx64, hash) : "fixed function";
}

const char *program_title(struct run *run, int64_t hash)
{
    g_autoptr(GPtrArray) defines = source_lines(run, hash, offsetof(struct record_source, defines));
    for (size_t i = defines->len; i--;)
        if (g_str_has_prefix(defines->pdata[i], NAME_DEFINE))
            g_ptr_array_remove_index(defines, i);
    g_ptr_array_sort(defines, by_text);
    g_autofree char *list = first_few(defines);
    return trace_printf(&run->trace, *list ? "'%s' (%s)" : "'%s'%s", program_name(run, hash), list);
}
