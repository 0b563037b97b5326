#include "analyzer/shaders/catalog.h"

#include "analyzer/common/terminal.h"

#include <GL/glcorearb.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define ATTACHMENT "shader catalog"
#define NAME_DEFINE "SHADER_NAME="
enum { MOST_WORDS = 512, MOST_SOURCES = 32 };

static guint hash_word(const void *key)
{
    const struct text *text = key;
    return XXH3_64bits(text->data, text->size);
}

static gboolean words_equal(const void *a, const void *b)
{
    const struct text *left = a, *right = b;
    return left->size == right->size && !memcmp(left->data, right->data, left->size);
}

/* Sums of these do not depend on order. */
static uint64_t mix(uint64_t seed, uint64_t value)
{
    return XXH3_64bits_withSeed(&value, sizeof value, seed);
}

static GPtrArray *words_of(struct catalog *catalog, struct text lines)
{
    GPtrArray *words = g_ptr_array_new();
    for (struct text line; words->len < MOST_WORDS && text_split(&lines, '\n', &line);) {
        if (!line.size)
            continue;
        struct word *word = g_hash_table_lookup(catalog->words, &line);
        if (!word) {
            word = g_new(struct word, 1);
            *word = (struct word){.raw = line, .text = trace_text(catalog->trace, line)};
            g_hash_table_add(catalog->words, word);
        }
        g_ptr_array_add(words, word);
    }
    return words;
}

static const char *unquoted(const struct trace *trace, const char *name)
{
    int size = (int)strlen(name);
    bool quoted = size > 2 && name[0] == '"' && name[size - 1] == '"';
    return quoted ? trace_printf(trace, "%.*s", size - 2, name + 1) : name;
}

static void read_keywords(struct catalog *catalog, struct source *source, struct text defines)
{
    source->keywords = words_of(catalog, defines);
    for (size_t i = source->keywords->len; i--;) {
        const struct word *word = source->keywords->pdata[i];
        source->keyword_set += mix(source->body, (uintptr_t)word);
        source->keyword_order = mix(source->keyword_order, (uintptr_t)word);
        if (g_str_has_prefix(word->text, NAME_DEFINE)) {
            source->name = unquoted(catalog->trace, word->text + strlen(NAME_DEFINE));
            g_ptr_array_remove_index(source->keywords, i);
        }
    }
}

struct source *catalog_source(struct catalog *catalog, int64_t hash)
{
    struct source *source = g_hash_table_lookup(catalog->sources, (void *)hash);
    const struct record_source *record =
        source ? nullptr : DEFINITION(catalog->trace, source, hash);
    if (!record)
        return source;
    source = g_new(struct source, 1);
    *source = (struct source){hash, record->stage, .body = mix(record->stage, record->body_hash)};
    read_keywords(catalog, source, record->defines);
    g_hash_table_insert(catalog->sources, (void *)hash, source);
    return source;
}

GPtrArray *source_uniforms(struct catalog *catalog, const struct source *source)
{
    return words_of(catalog, DEFINITION(catalog->trace, source, source->hash)->uniforms);
}

/* Appends the words that do not bear the current mark, and marks them. */
static void append_unmarked(const struct catalog *catalog, GPtrArray *list, const GPtrArray *words)
{
    for (size_t i = 0; i < words->len && list->len < MOST_WORDS; i++) {
        struct word *word = words->pdata[i];
        if (word->mark != catalog->mark)
            g_ptr_array_add(list, word);
        word->mark = catalog->mark;
    }
}

static GPtrArray *unmarked_keywords(const struct catalog *catalog, const struct variant *variant)
{
    GPtrArray *keywords = g_ptr_array_new();
    for (size_t i = 0; i < variant->source_count; i++)
        append_unmarked(catalog, keywords, variant->sources[i]->keywords);
    return keywords;
}

static GPtrArray *uniforms_of(struct catalog *catalog, const struct variant *variant)
{
    GPtrArray *uniforms = g_ptr_array_new();
    catalog->mark++;
    for (int fragment = 1; fragment >= 0; fragment--) {
        for (size_t i = 0; i < variant->source_count; i++) {
            if ((variant->sources[i]->stage == GL_FRAGMENT_SHADER) != fragment)
                continue;
            g_autoptr(GPtrArray) own = source_uniforms(catalog, variant->sources[i]);
            append_unmarked(catalog, uniforms, own);
        }
    }
    for (size_t i = 0; i < uniforms->len; i++)
        ((struct word *)uniforms->pdata[i])->families++;
    return uniforms;
}

static void join_family(struct catalog *catalog, struct variant *variant, uint64_t body)
{
    struct family *family = g_hash_table_lookup(catalog->families_by_body, (void *)body);
    if (!family) {
        family = g_new(struct family, 1);
        *family = (struct family){catalog->families->len, body, g_ptr_array_new(),
                                  .uniforms = uniforms_of(catalog, variant)};
        g_ptr_array_add(catalog->families, family);
        g_hash_table_insert(catalog->families_by_body, (void *)body, family);
    }
    variant->family = family;
    g_ptr_array_add(family->variants, variant);
    catalog->mark++;
    g_autoptr(GPtrArray) keywords = unmarked_keywords(catalog, variant);
    for (size_t i = 0; i < keywords->len; i++)
        ((struct word *)keywords->pdata[i])->variants++;
    if (!family->shared)
        family->shared = g_ptr_array_ref(keywords);
    for (size_t i = family->shared->len; i--;)
        if (((struct word *)family->shared->pdata[i])->mark != catalog->mark)
            g_ptr_array_remove_index(family->shared, i);
}

static void find_twin(struct catalog *catalog, struct variant *variant, uint64_t keyword_set)
{
    const struct variant *first =
        g_hash_table_lookup(catalog->variants_by_keywords, (void *)keyword_set);
    if (!first)
        g_hash_table_insert(catalog->variants_by_keywords, (void *)keyword_set, variant);
    else if (first->keyword_order != variant->keyword_order)
        variant->twin = first;
}

static struct variant *add_variant(struct catalog *catalog, int64_t hash, struct text hashes)
{
    struct source *sources[MOST_SOURCES];
    size_t count = 0;
    for (struct cursor at = cursor_over(hashes); count < MOST_SOURCES && cursor_has_more(&at);)
        if ((sources[count] = catalog_source(catalog, (int64_t)cursor_varint(&at))))
            count++;
    struct variant *variant = g_malloc(sizeof *variant + count * sizeof(void *));
    *variant = (struct variant){hash, catalog->variants->len, .source_count = count};
    uint64_t body = count ? 0 : hash, keyword_set = 0;
    for (size_t i = 0; i < count; i++) {
        struct source *source = variant->sources[i] = sources[i];
        source->first_user = source->first_user ? source->first_user : variant;
        body += source->body;
        keyword_set += source->keyword_set;
        variant->keyword_order += source->keyword_order;
    }
    g_ptr_array_add(catalog->variants, variant);
    g_hash_table_insert(catalog->variants_by_hash, (void *)hash, variant);
    join_family(catalog, variant, body);
    find_twin(catalog, variant, body + keyword_set);
    return variant;
}

struct variant *catalog_find(const struct catalog *catalog, int64_t hash)
{
    return g_hash_table_lookup(catalog->variants_by_hash, (void *)hash);
}

struct variant *catalog_variant(struct catalog *catalog, int64_t hash)
{
    struct variant *variant = catalog_find(catalog, hash);
    if (variant)
        return variant;
    const struct record_program *program = DEFINITION(catalog->trace, program, hash);
    return add_variant(catalog, hash, program ? program->sources : text_of(""));
}

static int by_text(const void *a, const void *b)
{
    return strcmp((*(struct word *const *)a)->text, (*(struct word *const *)b)->text);
}

static GPtrArray *keywords_except(struct catalog *catalog, const struct variant *variant,
                                  const GPtrArray *excluded)
{
    catalog->mark++;
    for (size_t i = 0; excluded && i < excluded->len; i++)
        ((struct word *)excluded->pdata[i])->mark = catalog->mark;
    GPtrArray *keywords = unmarked_keywords(catalog, variant);
    g_ptr_array_sort(keywords, by_text);
    return keywords;
}

GPtrArray *variant_keywords(struct catalog *catalog, const struct variant *variant)
{
    return keywords_except(catalog, variant, nullptr);
}

GPtrArray *variant_differences(struct catalog *catalog, const struct variant *variant)
{
    return keywords_except(catalog, variant, variant->family->shared);
}

static void source_destroy(void *data)
{
    struct source *source = data;
    g_ptr_array_unref(source->keywords);
    g_free(source);
}

static void family_destroy(void *data)
{
    struct family *family = data;
    g_ptr_array_unref(family->variants);
    g_ptr_array_unref(family->shared);
    g_ptr_array_unref(family->uniforms);
    g_free(family);
}

struct catalog *catalog_create(struct trace *trace)
{
    struct catalog *catalog = g_new(struct catalog, 1);
    *catalog = (struct catalog){
        .trace = trace,
        .variants = g_ptr_array_new_with_free_func(g_free),
        .families = g_ptr_array_new_with_free_func(family_destroy),
        .words = g_hash_table_new_full(hash_word, words_equal, g_free, nullptr),
        .sources = g_hash_table_new_full(nullptr, nullptr, nullptr, source_destroy),
        .variants_by_hash = g_hash_table_new(nullptr, nullptr),
        .families_by_body = g_hash_table_new(nullptr, nullptr),
        .variants_by_keywords = g_hash_table_new(nullptr, nullptr),
    };
    return catalog;
}

void catalog_destroy(struct catalog *catalog)
{
    g_ptr_array_unref(catalog->variants);
    g_ptr_array_unref(catalog->families);
    g_hash_table_unref(catalog->words);
    g_hash_table_unref(catalog->sources);
    g_hash_table_unref(catalog->variants_by_hash);
    g_hash_table_unref(catalog->families_by_body);
    g_hash_table_unref(catalog->variants_by_keywords);
    g_free(catalog);
}

struct catalog *catalog_of(struct run *run)
{
    struct catalog *catalog = g_datalist_get_data(&run->attachments, ATTACHMENT);
    if (catalog)
        return catalog;
    catalog = catalog_create(&run->trace);
    g_datalist_set_data_full(&run->attachments, ATTACHMENT, catalog,
                             (GDestroyNotify)catalog_destroy);
    size_t count;
    const struct record_program *programs = RECORDS(&run->trace, program, &count);
    for (size_t i = 0; i < count; i++) {
        catalog_variant(catalog, programs[i].hash);
        if (i % 4096 == 4095)
            progress_show("Grouping shaders", (double)i, (double)count);
    }
    return catalog;
}

void catalog_lend(struct catalog *catalog, struct run *run)
{
    g_datalist_set_data(&run->attachments, ATTACHMENT, catalog);
}
