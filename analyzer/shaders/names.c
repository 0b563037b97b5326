#include "analyzer/shaders/names.h"

#include <GL/glcorearb.h>
#include <inttypes.h>

enum { NAMING_UNIFORMS = 2, FAMILY_NAMES = 2, FEW_KEYWORDS = 6, TITLE_BYTES = 56 };

static void append_listed(GString *list, const char *text)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", text);
}

static GString *first_words(const GPtrArray *words, size_t most)
{
    GString *list = g_string_new("");
    for (size_t i = 0; i < MIN(words->len, most + 1); i++)
        append_listed(list, i < most ? ((struct word *)words->pdata[i])->text : "…");
    return list;
}

static int compare_counts(size_t left, size_t right)
{
    return (left > right) - (left < right);
}

static int by_rarity(const void *a, const void *b)
{
    return compare_counts((*(struct word *const *)a)->families,
                          (*(struct word *const *)b)->families);
}

/* A uniform that no other family has makes the name unique. Without one, a tag does. */
static const char *name_by_uniforms(struct catalog *catalog, const struct family *family)
{
    g_autoptr(GPtrArray) uniforms = g_ptr_array_copy(family->uniforms, nullptr, nullptr);
    g_ptr_array_sort(uniforms, by_rarity);
    bool unique = uniforms->len && ((struct word *)uniforms->pdata[0])->families == 1;
    g_ptr_array_set_size(uniforms, (int)MIN(uniforms->len, unique ? NAMING_UNIFORMS : 1));
    g_autoptr(GString) name = first_words(uniforms, NAMING_UNIFORMS);
    if (!unique)
        g_string_append_printf(name, "%s #%06x", name->len ? "" : "program",
                               (unsigned)(family->body >> 40));
    return trace_printf(catalog->trace, "%s", name->str);
}

static const char *given_name(const struct catalog *catalog, const struct variant *variant)
{
    const struct record_program_label *label =
        DEFINITION(catalog->trace, program_label, variant->hash);
    if (label && label->label.size)
        return trace_text(catalog->trace, label->label);
    const char *name = nullptr;
    for (size_t i = 0; i < variant->source_count; i++)
        if (variant->sources[i]->name &&
            (!name || variant->sources[i]->stage == GL_FRAGMENT_SHADER))
            name = variant->sources[i]->name;
    return name;
}

const char *variant_name(struct catalog *catalog, const struct variant *variant)
{
    const char *name = variant->hash > 0 ? given_name(catalog, variant) : "fixed function";
    return name ? name : name_by_uniforms(catalog, variant->family);
}

/* An engine's boilerplate says nothing: it is long, or every program has it. */
static GPtrArray *telling_keywords(struct catalog *catalog, const struct variant *variant)
{
    g_autoptr(GPtrArray) keywords = variant_keywords(catalog, variant);
    for (size_t i = keywords->len; catalog->families->len > 1 && i--;)
        if (((struct word *)keywords->pdata[i])->variants + !!catalog_find(catalog, 0) ==
            catalog->variants->len)
            g_ptr_array_remove_index(keywords, i);
    return keywords->len <= FEW_KEYWORDS ? g_ptr_array_ref(keywords)
                                         : variant_differences(catalog, variant);
}

static int by_users(const void *a, const void *b)
{
    return compare_counts((*(struct word *const *)a)->variants,
                          (*(struct word *const *)b)->variants);
}

/* If not all keywords fit, the rarest do, and the start of the hash keeps two variants apart. */
const char *variant_title(struct catalog *catalog, const struct variant *variant)
{
    const char *name = variant_name(catalog, variant);
    g_autoptr(GPtrArray) keywords = telling_keywords(catalog, variant);
    g_autoptr(GString) list = first_words(keywords, keywords->len);
    if (strlen(name) + list->len > TITLE_BYTES + strlen(", "))
        g_ptr_array_sort(keywords, by_users);
    g_string_truncate(list, 0);
    for (size_t i = 0; i < keywords->len; i++) {
        const char *keyword = ((struct word *)keywords->pdata[i])->text;
        if (strlen(name) + list->len + strlen(keyword) > TITLE_BYTES) {
            g_string_append_printf(list, "%s#%06x", i ? ", … " : "",
                                   (unsigned)(variant->hash >> 40));
            break;
        }
        append_listed(list, keyword);
    }
    return trace_printf(catalog->trace, list->len ? "'%s' (%s)" : "'%s'%s", name, list->str);
}

const char *family_name(struct catalog *catalog, const struct family *family)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < family->variants->len && names->len <= FAMILY_NAMES; i++) {
        const char *name = given_name(catalog, family->variants->pdata[i]);
        if (!name || g_ptr_array_find_with_equal_func(names, name, g_str_equal, nullptr))
            continue;
        append_listed(list, names->len < FAMILY_NAMES ? name : "…");
        g_ptr_array_add(names, (void *)name);
    }
    return names->len ? trace_printf(catalog->trace, "%s", list->str)
                      : variant_name(catalog, family->variants->pdata[0]);
}

static const char *stage_name(int64_t stage)
{
    switch (stage) {
    case GL_VERTEX_SHADER:
        return "vertex shader";
    case GL_FRAGMENT_SHADER:
        return "fragment shader";
    case GL_GEOMETRY_SHADER:
        return "geometry shader";
    case GL_TESS_CONTROL_SHADER:
        return "tessellation control shader";
    case GL_TESS_EVALUATION_SHADER:
        return "tessellation evaluation shader";
    case GL_COMPUTE_SHADER:
        return "compute shader";
    default:
        return "shader";
    }
}

const char *source_title(struct catalog *catalog, int64_t hash)
{
    const struct source *source = catalog_source(catalog, hash);
    if (!source)
        return "shader with no source";
    const char *stage = stage_name(source->stage);
    if (source->first_user)
        return trace_printf(catalog->trace, "%s of %s", stage,
                            variant_title(catalog, source->first_user));
    g_autoptr(GPtrArray) uniforms = source_uniforms(catalog, source);
    g_ptr_array_sort(uniforms, by_rarity);
    g_autoptr(GString) list = first_words(uniforms, NAMING_UNIFORMS);
    if (!source->name && !list->len)
        return trace_printf(catalog->trace, "%s %016" PRIx64, stage, hash);
    return trace_printf(catalog->trace, "%s '%s'", stage, source->name ? source->name : list->str);
}

const char *program_name(struct run *run, int64_t hash)
{
    struct catalog *catalog = catalog_of(run);
    return variant_name(catalog, catalog_variant(catalog, hash));
}

const char *program_title(struct run *run, int64_t hash)
{
    struct catalog *catalog = catalog_of(run);
    return variant_title(catalog, catalog_variant(catalog, hash));
}

double program_fragment_cost(struct run *run, int64_t hash)
{
    const struct variant *variant = catalog_find(catalog_of(run), hash);
    double cost = 0;
    for (size_t i = 0; variant && i < variant->source_count; i++)
        if (variant->sources[i]->stage == GL_FRAGMENT_SHADER)
            cost +=
                measured(DEFINITION(&run->trace, source, variant->sources[i]->hash)->operations);
    return cost > 0 ? cost : NAN;
}
