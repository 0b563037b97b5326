#include "analyzer/gate/budgets.h"

#include "analyzer/common/json.h"

#include <math.h>

struct parser {
    struct budgets *budgets;
    const char *path;
    GArray *known; /* struct limit */
    GError **error;
};

static void know(GArray *known, const char *group, const char *name, enum unit unit, bool is_floor)
{
    g_autofree char *key = g_strconcat(group, *group ? "." : "", name, nullptr);
    g_array_append_val(known, ((struct limit){nullptr, g_intern_string(key), unit, is_floor, 0}));
}

static GArray *known_limits(void)
{
    static const char *const times[] = {"frame_ms", "gpu_ms", "cpu_ms"};
    static const char *const figures[] = {"mean", "p50", "p95", "p99", "max"};
    static const char *const rates[] = {"avg", "low_1", "low_0_1"};
    GArray *known = g_array_new(false, false, sizeof(struct limit));
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(figures); j++)
            know(known, times[i], figures[j], UNIT_MS, false);
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++)
        know(known, "fps", rates[i], UNIT_FPS, true);
    know(known, "", "frames", UNIT_COUNT, true);
    know(known, "", "duration_ms", UNIT_MS, false);
    know(known, "", "hitches", UNIT_COUNT, false);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        if (!metric_is_time(metric))
            know(known, "", metric_table[metric].key, metric_table[metric].unit, false);
    return known;
}

static const struct limit *find(const GArray *limits, const char *scene, const char *key)
{
    for (size_t i = 0; i < limits->len; i++) {
        const struct limit *limit = &g_array_index(limits, struct limit, i);
        if (g_strcmp0(limit->scene, scene) == 0 && g_str_equal(limit->key, key))
            return limit;
    }
    return nullptr;
}

const struct limit *budgets_find(const struct budgets *budgets, const char *scene, const char *key)
{
    return find(budgets->limits, scene, key);
}

static G_GNUC_PRINTF(3, 4) bool refuse(const struct parser *parser, const char *scene,
                                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scene ? error_set(parser->error, "%s, scene '%s': %s", parser->path, scene, problem)
                 : error_set(parser->error, "%s: %s", parser->path, problem);
}

static bool is_group(const struct parser *parser, const char *key)
{
    g_autofree char *prefix = g_strconcat(key, ".", nullptr);
    for (size_t i = 0; i < parser->known->len; i++)
        if (g_str_has_prefix(g_array_index(parser->known, struct limit, i).key, prefix))
            return true;
    return false;
}

static bool refuse_key(const struct parser *parser, const char *scene, const char *key,
                       const cJSON *item)
{
    if (is_group(parser, key))
        return refuse(parser, scene, "'%s' takes an object, such as {\"%s\": 30}", key,
                      g_str_equal(key, "fps") ? "avg" : "p99");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < parser->known->len; i++) {
        const char *name = g_array_index(parser->known, struct limit, i).key;
        g_ptr_array_add(names,
                        g_strndup(name, cJSON_IsObject(item) ? strcspn(name, ".") : strlen(name)));
    }
    if (!scene)
        g_ptr_array_add(names, g_strdup(cJSON_IsObject(item) ? "scenes" : "allow_kill"));
    return refuse(parser, scene, "unknown key '%s' (the nearest is '%s')%s", key,
                  nearest_name(key, (const char *const *)names->pdata, names->len),
                  !scene && cJSON_IsObject(item) ? "; a scene's limits go under \"scenes\"" : "");
}

static bool add_limit(struct parser *parser, const char *scene, const char *key, const cJSON *item)
{
    const struct limit *known = find(parser->known, nullptr, key);
    if (!known)
        return refuse_key(parser, scene, key, item);
    if (!cJSON_IsNumber(item) || !isfinite(item->valuedouble) || item->valuedouble < 0)
        return refuse(parser, scene, "'%s' takes a number of at least 0, with no quotes or unit",
                      key);
    if (budgets_find(parser->budgets, scene, key))
        return refuse(parser, scene, "'%s' is given twice", key);
    struct limit limit = {scene, known->key, known->unit, known->is_floor, item->valuedouble};
    g_array_append_val(parser->budgets->limits, limit);
    return true;
}

static bool is_comment(const cJSON *item)
{
    return g_str_equal(item->string, "comment");
}

/* {"fps": {"avg": 60}} and {"fps.avg": 60} are the same. */
static bool add_entry(struct parser *parser, const char *scene, const cJSON *item)
{
    if (is_comment(item))
        return true;
    if (!cJSON_IsObject(item) || !item->child || !is_group(parser, item->string))
        return add_limit(parser, scene, item->string, item);
    JSON_EACH (inner, item) {
        g_autofree char *key = g_strconcat(item->string, ".", inner->string, nullptr);
        if (!is_comment(inner) && !add_limit(parser, scene, key, inner))
            return false;
    }
    return true;
}

static bool add_scenes(struct parser *parser, const cJSON *scenes)
{
    if (!cJSON_IsObject(scenes))
        return refuse(parser, nullptr, "'scenes' takes an object, with a key for each scene");
    JSON_EACH (limits, scenes) {
        g_autofree char *name = clean_line(text_of(limits->string));
        size_t before = parser->budgets->limits->len;
        JSON_EACH (item, cJSON_IsObject(limits) ? limits : nullptr)
            if (!add_entry(parser, g_intern_string(name), item))
                return false;
        if (parser->budgets->limits->len == before)
            return refuse(parser, name, "it needs an object of limits, such as {\"hitches\": 0}");
    }
    return true;
}

static bool add_top_entry(struct parser *parser, const cJSON *item)
{
    if (g_str_equal(item->string, "scenes"))
        return add_scenes(parser, item);
    if (!g_str_equal(item->string, "allow_kill"))
        return add_entry(parser, nullptr, item);
    parser->budgets->allow_kill = cJSON_IsTrue(item);
    return cJSON_IsBool(item) || refuse(parser, nullptr, "'allow_kill' takes true or false");
}

bool budgets_init(struct budgets *budgets, const char *path, GError **error)
{
    *budgets = (struct budgets){g_array_new(false, false, sizeof(struct limit)), false};
    g_autoptr(cJSON) json = json_read_file(path, error);
    g_autoptr(GArray) known = known_limits();
    struct parser parser = {budgets, path, known, error};
    if (!json)
        return false;
    JSON_EACH (item, cJSON_IsObject(json) ? json : nullptr)
        if (!add_top_entry(&parser, item))
            return false;
    return budgets->limits->len ||
           refuse(&parser, nullptr,
                  "it needs an object of limits, such as {\"frame_ms\": {\"p99\": 20}}");
}

void budgets_finish(struct budgets *budgets)
{
    g_clear_pointer(&budgets->limits, g_array_unref);
}
