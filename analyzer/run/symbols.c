#include "analyzer/run/symbols.h"

#include "analyzer/run/binary.h"

#include <inttypes.h>

enum { DEEPEST_STACK = 64 };

struct symbols {
    GHashTable *binaries; /* by path and build ID; nullptr where none matches */
    GHashTable *stacks;   /* id to a GArray of struct location */
};

static struct symbols *symbols_of(struct run *run)
{
    if (!run->symbols) {
        run->symbols = g_new(struct symbols, 1);
        run->symbols->binaries =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)binary_close);
        run->symbols->stacks =
            g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_array_unref);
    }
    return run->symbols;
}

static struct binary *binary_of(struct run *run, const struct record_module *module)
{
    GHashTable *binaries = symbols_of(run)->binaries;
    g_autofree char *key = g_strconcat(module->build_id.data, " ", module->path.data, nullptr);
    if (!g_hash_table_contains(binaries, key))
        g_hash_table_insert(binaries, g_strdup(key),
                            binary_open(module->path.data, module->build_id.data));
    return g_hash_table_lookup(binaries, key);
}

static void add_return_address(struct run *run, int64_t module_id, uint64_t address, GArray *out)
{
    const struct record_module *module = DEFINITION(&run->trace, module, module_id);
    struct binary *binary = module ? binary_of(run, module) : nullptr;
    struct location place = {.module = module ? module->path.data : nullptr, .offset = address};
    if (binary)
        binary_locate(binary, place, out);
    else
        g_array_append_val(out, place);
}

static const GArray *locations_of(struct run *run, int64_t id)
{
    const struct record_stack *stack = DEFINITION(&run->trace, stack, id);
    GArray *locations = g_hash_table_lookup(symbols_of(run)->stacks, (void *)id);
    if (stack && !locations) {
        locations = g_array_new(false, false, sizeof(struct location));
        g_hash_table_insert(run->symbols->stacks, (void *)id, locations);
        struct cursor cursor = cursor_over(stack->frames);
        while (cursor_has_more(&cursor) && locations->len < DEEPEST_STACK) {
            int64_t module = (int64_t)cursor_varint(&cursor);
            add_return_address(run, module, cursor_varint(&cursor), locations);
        }
    }
    return locations && locations->len ? locations : nullptr;
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Libraries that only pass a GL call on; the caller is what the user can change. */
static bool is_go_between(const struct location *location)
{
    static const char *const prefixes[] = {
        "libGL.",    "libGLX", "libGLU.", "libGLEW", "libGLES",  "libGLdispatch", "libEGL",
        "libOpenGL", "libSDL", "libglfw", "libglut", "libepoxy", "libgputrace",   "libc.so"};
    for (size_t i = 0; location->module && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(base_name(location->module), prefixes[i]))
            return true;
    return !location->module;
}

static const char *clean_or_null(struct run *run, const char *text)
{
    return trace_text_or_null(&run->trace, text_of(text));
}

const char *stack_call_site(struct run *run, int64_t stack)
{
    const GArray *locations = locations_of(run, stack);
    if (!locations)
        return nullptr;
    const struct location *first = (struct location *)locations->data, *site = first;
    while (site < first + locations->len && is_go_between(site))
        site++;
    if (site == first + locations->len)
        site = first;
    const char *module = site->module ? base_name(site->module) : "";
    g_autofree char *text =
        site->file ? g_strdup_printf("%s:%d", base_name(site->file), site->line)
        : site->function
            ? g_strdup_printf("%s (%s+0x%" PRIx64 ")", site->function, module, site->offset)
            : g_strdup_printf("%s+0x%" PRIx64, module, site->offset);
    return clean_or_null(run, text);
}

void stack_add_json(cJSON *parent, const char *key, struct run *run, int64_t stack)
{
    const GArray *locations = locations_of(run, stack);
    if (!locations) {
        cJSON_AddNullToObject(parent, key);
        return;
    }
    cJSON *frames = json_add_array(parent, key);
    for (size_t i = 0; i < locations->len; i++) {
        const struct location *location = &g_array_index(locations, struct location, i);
        cJSON *frame = json_add_object(frames, nullptr);
        json_add_string(frame, "function", clean_or_null(run, location->function));
        json_add_string(frame, "file", clean_or_null(run, location->file));
        json_add_number(frame, "line", location->file ? (double)location->line : NAN);
        json_add_string(frame, "module",
                        location->module ? clean_or_null(run, base_name(location->module))
                                         : nullptr);
        json_add_printf(frame, "offset", "0x%" PRIx64, location->offset);
    }
}

void symbols_finish(struct run *run)
{
    if (!run->symbols)
        return;
    g_hash_table_unref(run->symbols->stacks);
    g_hash_table_unref(run->symbols->binaries);
    g_free(run->symbols);
}
