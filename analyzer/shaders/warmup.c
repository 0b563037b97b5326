#include "analyzer/shaders/warmup.h"

#include "analyzer/shaders/names.h"
#include "analyzer/shaders/steps.h"

/* What one program cost one scene. */
struct need {
    struct list *list;
    const struct account *account;
    double frame, us;
    GPtrArray *uses;
};

struct list {
    const char *scene;
    double us;
    GHashTable *needs; /* by account */
    cJSON *json;
};

struct gathering {
    struct run *run;
    GHashTable *lists_by_scene;
    GPtrArray *lists, *needs;
};

static void need_destroy(void *data)
{
    struct need *need = data;
    g_ptr_array_unref(need->uses);
    g_free(need);
}

static void list_destroy(void *data)
{
    struct list *list = data;
    g_hash_table_unref(list->needs);
    g_free(list);
}

static struct list *list_for(struct gathering *gathering, const char *scene)
{
    struct list *list = g_hash_table_lookup(gathering->lists_by_scene, scene);
    if (!list) {
        list = g_new(struct list, 1);
        *list = (struct list){scene, .needs = g_hash_table_new(nullptr, nullptr)};
        g_hash_table_insert(gathering->lists_by_scene, (void *)scene, list);
        g_ptr_array_add(gathering->lists, list);
    }
    return list;
}

static void note_step(struct gathering *gathering, const struct record_build *step)
{
    const struct account *account = ledger_charged(ledger_of(gathering->run), step);
    struct place place = place_of(gathering->run, step);
    /* A program that is never drawn with should not be built at all. */
    if (!account || !account->uses || !place.after_startup || !place.holds_frame)
        return;
    struct list *list = list_for(gathering, place.scene);
    struct need *need = g_hash_table_lookup(list->needs, account);
    if (!need) {
        need = g_new(struct need, 1);
        double frame = place.frame ? (double)place.frame->number : NAN;
        *need = (struct need){list, account, frame, 0, g_ptr_array_new()};
        g_hash_table_insert(list->needs, (void *)account, need);
        g_ptr_array_add(gathering->needs, need);
    }
    need->us += measured_or_zero(step->duration_us);
    list->us += measured_or_zero(step->duration_us);
    if (cost_of_step(step->step) >= COST_FIRST_USE)
        g_ptr_array_add(need->uses, (void *)step);
}

static void add_need(struct run *run, const struct need *need)
{
    const struct variant *variant = need->account->variant;
    cJSON *entry = json_add_object(need->list->json, nullptr);
    g_autoptr(GPtrArray) keywords = variant_keywords(catalog_of(run), variant);
    json_add_hash(entry, "hash", variant->hash);
    json_add_string(entry, "name", variant_name(catalog_of(run), variant));
    words_add_json(entry, "keywords", keywords);
    json_add_number(entry, "frame", need->frame);
    json_add_ms(entry, "ms", need->us);
    cJSON *states = json_add_array(entry, "states");
    for (size_t i = 0; i < need->uses->len; i++)
        state_add_json(json_add_object(states, nullptr), run, need->uses->pdata[i]);
}

static int by_cost(const void *a, const void *b)
{
    double left = (*(struct need *const *)a)->us, right = (*(struct need *const *)b)->us;
    return (left < right) - (left > right);
}

void warmup_add_json(cJSON *parent, struct run *run, size_t most)
{
    g_autoptr(GHashTable) lists_by_scene = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(list_destroy);
    g_autoptr(GPtrArray) needs = g_ptr_array_new_with_free_func(need_destroy);
    size_t count;
    const struct record_build *steps = RECORDS(&run->trace, build, &count);
    for (size_t i = 0; i < count; i++)
        note_step(&(struct gathering){run, lists_by_scene, lists, needs}, &steps[i]);
    cJSON *scenes = json_add_array(parent, "warmup");
    for (size_t i = 0; i < lists->len; i++) {
        struct list *list = lists->pdata[i];
        cJSON *entry = json_add_object(scenes, nullptr);
        json_add_string(entry, "scene", list->scene);
        json_add_ms(entry, "ms", list->us);
        json_add_number(entry, "program_count", g_hash_table_size(list->needs));
        list->json = json_add_array(entry, "programs");
    }
    g_ptr_array_sort(needs, by_cost);
    for (size_t i = 0; i < MIN(needs->len, most); i++)
        add_need(run, needs->pdata[i]);
}
