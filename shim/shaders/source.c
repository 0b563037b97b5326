#include "shim/shaders/source.h"

#include "shim/base/hash.h"
#include "shim/gl/textures.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

enum { LIST_BYTES = 8192 };

struct summary {
    struct buffer defines, uniforms;
    int64_t body_hash, operations;
};

static bool is_word(char letter)
{
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

static struct text after(struct text text, size_t count)
{
    return (struct text){text.data + count, text.size - count};
}

static struct text take_word(struct text *rest)
{
    *rest = text_trimmed(*rest);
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
    add_line(&summary->defines, name, text_trimmed(rest));
    return true;
}

static bool contains(struct text text, const char *mark)
{
    return up_to(text, mark).size < text.size;
}

/* From the keyword on; LÖVE spells it `extern`. */
static struct text uniform_declaration(struct text statement)
{
    for (struct text rest = statement; rest.size;) {
        struct text word = take_word(&rest);
        if (text_is(word, "uniform") || text_is(word, "extern"))
            return rest;
        rest = after(rest, !word.size && rest.size);
    }
    return after(statement, statement.size);
}

/* The name is the last word of each declarator, or the one before a block's brace. */
static void read_uniforms(struct text line, struct summary *summary)
{
    for (struct text statement; text_split(&line, ';', &statement);) {
        struct text rest = uniform_declaration(statement), declarator;
        for (rest = up_to(up_to(rest, "{"), "="); text_split(&rest, ',', &declarator);) {
            declarator = text_trimmed(up_to(declarator, "["));
            size_t start = declarator.size;
            while (start && is_word(declarator.data[start - 1]))
                start--;
            add_line(&summary->uniforms, after(declarator, start), (struct text){"", 0});
        }
    }
}

static int64_t count_operations(struct text line)
{
    int64_t count = 0;
    for (size_t i = 0; i < line.size; i++)
        count += line.data[i] && strchr("+-*/(", line.data[i]);
    return count;
}

static struct summary summarize(struct text code)
{
    struct summary summary = {.body_hash = 1};
    for (struct text line; text_split(&code, '\n', &line);) {
        line = text_trimmed(line);
        /* The number of a #line directive may depend on how many defines came before. */
        if (!line.size || read_define(line, &summary) || !up_to(line, "#line").size)
            continue;
        summary.body_hash = hash_text(line, summary.body_hash);
        if (*line.data == '#')
            continue;
        summary.operations += count_operations(line);
        read_uniforms(line, &summary);
    }
    return summary;
}

static void blank_comments(char *text, size_t size)
{
    for (char *at = text, *end = text + size; (at = memchr(at, '/', end - at)) && at + 1 < end;) {
        if (at[1] != '/' && at[1] != '*') {
            at++;
            continue;
        }
        bool block = at[1] == '*';
        size_t length = 2 + up_to((struct text){at + 2, end - at - 2}, block ? "*/" : "\n").size;
        length = MIN(length + (block ? 2 : 0), (size_t)(end - at));
        memset(at, ' ', length);
        at += length;
    }
}

static bool may_write_memory(struct text code)
{
    static const char words[][12] = {"imageStore", "imageAtomic", "atomic", "buffer "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        for (size_t at = 0; (at += up_to(after(code, at), words[i]).size) < code.size; at++)
            if (!at || !is_word(code.data[at - 1]))
                return true;
    return false;
}

static uint32_t unit_of_sampler(struct text declaration)
{
    struct text rest = after(declaration, up_to(declaration, "binding").size);
    if (!rest.size)
        return 1;
    rest = after(rest, MIN(up_to(rest, "=").size + 1, rest.size));
    struct text number = take_word(&rest);
    unsigned unit = number.size ? 0 : TEXTURE_UNITS;
    for (size_t i = 0; i < number.size && unit < TEXTURE_UNITS; i++)
        unit = number.data[i] <= '9' ? unit * 10 + number.data[i] - '0' : TEXTURE_UNITS;
    return unit < TEXTURE_UNITS && !contains(rest, "[") ? 1U << unit : ANY_TEXTURE_UNIT;
}

static uint32_t texture_units_in(struct text code)
{
    if (!up_to(code, "!!").size) /* assembly */
        return contains(code, "TEX") || contains(code, "TX") ? ANY_TEXTURE_UNIT : 0;
    if (!contains(code, "binding"))
        return contains(code, "sampler");
    uint32_t units = 0;
    for (struct text statement; text_split(&code, ';', &statement);)
        if (contains(statement, "sampler"))
            units |= unit_of_sampler(statement);
    return units;
}

static void record_source(int64_t hash, GLenum stage, struct text text, struct text code)
{
    struct summary summary = summarize(code);
    RECORD_NOW(source, hash, summary.body_hash, stage, (int64_t)code.size,
               buffer_text(&summary.defines), buffer_text(&summary.uniforms), text,
               summary.operations);
    buffer_finish(&summary.defines);
    buffer_finish(&summary.uniforms);
}

static struct text text_or_empty(const struct buffer *buffer)
{
    return buffer->size ? buffer_text(buffer) : text_of("");
}

struct source source_from_strings(GLenum stage, GLsizei count, const GLchar *const *strings,
                                  const GLint *lengths)
{
    struct buffer joined = {}, kept = {};
    for (GLsizei i = 0; strings && i < count && strings[i]; i++)
        buffer_append(&joined, strings[i],
                      lengths && lengths[i] >= 0 ? (size_t)lengths[i] : strlen(strings[i]));
    struct text text = text_or_empty(&joined);
    int64_t hash = hash_text(text, stage);
    bool is_new = record_is_new(hash);
    if (is_new && process.options.shader_sources)
        buffer_append(&kept, text.data, text.size);
    if (joined.size)
        blank_comments((char *)joined.data, joined.size);
    if (is_new)
        record_source(hash, stage, text_or_empty(&kept), text);
    struct source source = {hash, may_write_memory(text), texture_units_in(text)};
    buffer_finish(&joined);
    buffer_finish(&kept);
    return source;
}

struct source source_from_binary(GLenum stage, struct text binary)
{
    struct source source = {hash_text(binary, stage), true, ANY_TEXTURE_UNIT};
    if (record_is_new(source.hash))
        RECORD_NOW(source, source.hash, source.hash, stage, .bytes = (int64_t)binary.size,
                   .operations = UNMEASURED);
    return source;
}
