#include "shim/shaders/source.h"

#include "shim/base/hash.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

enum { LIST_BYTES = 8192 };

struct summary {
    struct buffer defines, uniforms;
    int64_t body_hash;
};

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r';
}

static bool is_word(char letter)
{
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

static struct text after(struct text text, size_t count)
{
    return (struct text){text.data + count, text.size - count};
}

static struct text trim(struct text text)
{
    while (text.size && is_blank(*text.data))
        text = after(text, 1);
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

static struct text take_word(struct text *rest)
{
    *rest = trim(*rest);
    struct text word = {rest->data, 0};
    while (word.size < rest->size && is_word(rest->data[word.size]))
        word.size++;
    *rest = after(*rest, word.size);
    return word;
}

static struct text up_to(struct text text, const char *mark)
{
    const char *found = memmem(text.data, text.size, mark, strlen(mark));
    return (struct text){text.data, found ? (size_t)(found - text.data) : text.size};
}

static void add_line(struct buffer *list, struct text name, struct text value)
{
    if (name.size && list->size < LIST_BYTES)
        buffer_printf(list, "%.*s%s%.*s\n", (int)MIN(name.size, 100), name.data,
                      value.size ? "=" : "", (int)MIN(value.size, 100), value.data);
}

/* Macros with parameters are code, not keywords. */
static bool read_define(struct text line, struct summary *summary)
{
    if (!line.size || *line.data != '#')
        return false;
    struct text rest = after(line, 1);
    if (!text_is(take_word(&rest), "define"))
        return false;
    struct text name = take_word(&rest);
    if (rest.size && *rest.data == '(')
        return false;
    add_line(&summary->defines, name, trim(rest));
    return true;
}

/* The name is the last word of each declarator, or the one before a block's brace. */
static void read_uniforms(struct text line, struct summary *summary)
{
    for (struct text statement; text_split(&line, ';', &statement);) {
        struct text rest = after(statement, up_to(statement, "uniform ").size), declarator;
        for (rest = up_to(up_to(rest, "{"), "="); text_split(&rest, ',', &declarator);) {
            declarator = trim(up_to(declarator, "["));
            size_t start = declarator.size;
            while (start && is_word(declarator.data[start - 1]))
                start--;
            add_line(&summary->uniforms, after(declarator, start), (struct text){"", 0});
        }
    }
}

static struct summary summarize(struct text text)
{
    struct summary summary = {.body_hash = 1};
    for (struct text line; text_split(&text, '\n', &line);) {
        line = trim(up_to(line, "//"));
        if (!line.size || read_define(line, &summary))
            continue;
        summary.body_hash = hash_text(line, summary.body_hash);
        read_uniforms(line, &summary);
    }
    return summary;
}

static bool may_write_memory(struct text text)
{
    static const char words[][12] = {"imageStore", "imageAtomic", "atomic", "buffer "};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        for (struct text rest = text; rest.size;) {
            size_t at = up_to(rest, words[i]).size;
            if (at == rest.size)
                break;
            const char *line = memrchr(text.data, '\n', rest.data + at - text.data);
            struct text before = {line ? line : text.data, 0};
            before.size = rest.data + at - before.data;
            if ((!before.size || !is_word(before.data[before.size - 1])) &&
                up_to(before, "//").size == before.size)
                return true;
            rest = after(rest, at + 1);
        }
    }
    return false;
}

struct source source_from_strings(GLenum stage, GLsizei count, const GLchar *const *strings,
                                  const GLint *lengths)
{
    struct buffer joined = {0};
    for (GLsizei i = 0; strings && i < count && strings[i]; i++)
        buffer_append(&joined, strings[i],
                      lengths && lengths[i] >= 0 ? (size_t)lengths[i] : strlen(strings[i]));
    struct text text = joined.size ? buffer_text(&joined) : text_of("");
    struct source source = {hash_text(text, stage), may_write_memory(text)};
    if (record_is_new(source.hash)) {
        struct summary summary = summarize(text);
        RECORD_NOW(source, source.hash, summary.body_hash, stage, (int64_t)text.size,
                   buffer_text(&summary.defines), buffer_text(&summary.uniforms),
                   process.options.shader_sources ? text : text_of(""));
        buffer_finish(&summary.defines);
        buffer_finish(&summary.uniforms);
    }
    buffer_finish(&joined);
    return source;
}

struct source source_from_binary(GLenum stage, struct text binary)
{
    struct source source = {hash_text(binary, stage), true};
    if (record_is_new(source.hash))
        RECORD_NOW(source, source.hash, source.hash, stage, .bytes = (int64_t)binary.size);
    return source;
}
