/* The report's `shaders`: families, programs, the slowest builds and the failures. */
#include "analyzer/common/terminal.h"
#include "analyzer/report.h"
#include "analyzer/shaders/names.h"
#include "analyzer/shaders/steps.h"
#include "analyzer/shaders/totals.h"
#include "analyzer/shaders/warmup.h"

/* Every program is listed, but only the costliest in full. */
enum {
    DETAILED_PROGRAMS = 2000,
    LISTED_FAMILIES = 2000,
    LISTED_KEYWORDS = 200,
    LISTED_REBUILDS = 100,
    LISTED_SLOWEST = 20,
    LISTED_FAILURES = 1000,
};

struct ranked {
    double rank;
    const void *item;
};

static int by_rank(const void *a, const void *b)
{
    double left = ((const struct ranked *)a)->rank, right = ((const struct ranked *)b)->rank;
    return (left < right) - (left > right);
}

/* A copy of the list, the highest first. */
static GPtrArray *ranked_by(const GPtrArray *list, double rank(const void *item))
{
    g_autoptr(GArray) ranks = g_array_sized_new(false, false, sizeof(struct ranked), list->len);
    for (size_t i = 0; i < list->len; i++)
        g_array_append_vals(ranks, &(struct ranked){rank(list->pdata[i]), list->pdata[i]}, 1);
    g_array_sort(ranks, by_rank);
    GPtrArray *sorted = g_ptr_array_sized_new(list->len);
    for (size_t i = 0; i < list->len; i++)
        g_ptr_array_add(sorted, (void *)g_array_index(ranks, struct ranked, i).item);
    return sorted;
}

static void add_costs(cJSON *entry, const struct costs *costs)
{
    static const char *const keys[COSTS] = {"compile_ms", "link_ms", "wait_ms", "first_use_ms",
                                            "rebuild_ms"};
    json_add_ms(entry, "total_ms", costs_total(costs));
    for (enum cost cost = 0; cost < COSTS; cost++)
        json_add_ms(entry, keys[cost], costs->count[cost] ? costs->us[cost] : NAN);
}

static void add_place(cJSON *entry, const char *key, struct run *run,
                      const struct record_build *step)
{
    if (!step) {
        cJSON_AddNullToObject(entry, key);
        return;
    }
    cJSON *place = json_add_object(entry, key);
    json_add_ms(place, "ms", measured(step->duration_us));
    place_add_json(place, run, step);
}

static void add_rebuilds(cJSON *rebuilds, struct run *run, const struct account *account)
{
    for (size_t i = 0; account->uses && i < MIN(account->uses->len, LISTED_REBUILDS); i++) {
        const struct record_build *use = account->uses->pdata[i];
        if (use->step != BUILD_NEW_STATE)
            continue;
        cJSON *entry = json_add_object(rebuilds, nullptr);
        json_add_ms(entry, "ms", measured(use->duration_us));
        state_changes_add_json(json_add_array(entry, "changed"), run, account, i);
        place_add_json(entry, run, use);
    }
}

static void add_details(cJSON *entry, struct run *run, const struct account *account)
{
    g_autoptr(GPtrArray) keywords = variant_keywords(catalog_of(run), account->variant);

    json_add_string(entry, "title", variant_title(catalog_of(run), account->variant));
    words_add_json(entry, "keywords", keywords);
    json_add_ms(entry, "ready_ms", account->first ? account->first->ready_us : NAN);
    log_add_json(entry, account->failure);
    add_place(entry, "built", run, account->first ? account->first->step : nullptr);
    add_place(entry, "first_use", run, account->first_use);
    add_rebuilds(json_add_array(entry, "rebuilds"), run, account);
}

static double account_rank(const void *account)
{
    return costs_total(&((const struct account *)account)->costs);
}

static void add_programs(cJSON *programs, struct run *run, const struct ledger *ledger)
{
    g_autoptr(GPtrArray) accounts = ranked_by(ledger->accounts, account_rank);
    for (size_t i = 0; i < accounts->len; i++) {
        const struct account *account = accounts->pdata[i];
        const struct variant *variant = account->variant;
        if (!variant->hash)
            continue;
        g_autoptr(GPtrArray) differences = variant_differences(ledger->catalog, variant);
        cJSON *entry = json_add_object(programs, nullptr);
        json_add_hash(entry, "hash", variant->hash);
        json_add_string(entry, "name", variant_name(ledger->catalog, variant));
        json_add_number(entry, "family", (double)variant->family->index + 1);
        words_add_json(entry, "differs", differences);
        add_costs(entry, &account->costs);
        json_add_number(entry, "links", account->costs.count[COST_LINK]);
        cJSON_AddBoolToObject(entry, "used", account->uses != nullptr);
        cJSON_AddBoolToObject(entry, "failed", account->failure != nullptr);
        cJSON_AddBoolToObject(entry, "from_binary", account->from_binary);
        if (i < DETAILED_PROGRAMS)
            add_details(entry, run, account);
        if (i % 1024 == 1023)
            progress_show("Listing shaders", (double)i, accounts->len);
    }
}

struct family_sum {
    const struct family *family;
    struct costs costs;
    double variants, used;
};

static double family_rank(const void *sum)
{
    return costs_total(&((const struct family_sum *)sum)->costs);
}

struct keyword_count {
    const struct word *word;
    double variants;
};

static double keyword_rank(const void *count)
{
    return ((const struct keyword_count *)count)->variants;
}

static void add_differing_keywords(cJSON *array, struct catalog *catalog,
                                   const struct family *family)
{
    g_autoptr(GHashTable) by_word = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) counts = g_ptr_array_new_with_free_func(g_free);
    for (size_t v = 0; v < family->variants->len; v++) {
        g_autoptr(GPtrArray) words = variant_differences(catalog, family->variants->pdata[v]);
        for (size_t i = 0; i < words->len; i++) {
            struct keyword_count *count = g_hash_table_lookup(by_word, words->pdata[i]);
            if (!count) {
                count = g_new0(struct keyword_count, 1);
                count->word = words->pdata[i];
                g_hash_table_insert(by_word, words->pdata[i], count);
                g_ptr_array_add(counts, count);
            }
            count->variants++;
        }
    }
    g_autoptr(GPtrArray) sorted = ranked_by(counts, keyword_rank);
    for (size_t i = 0; i < MIN(sorted->len, LISTED_KEYWORDS); i++) {
        const struct keyword_count *count = sorted->pdata[i];
        cJSON *entry = json_add_object(array, nullptr);
        json_add_string(entry, "keyword", count->word->text);
        json_add_number(entry, "variants", count->variants);
    }
}

static void add_family(cJSON *entry, struct catalog *catalog, const struct family_sum *sum)
{
    json_add_number(entry, "id", (double)sum->family->index + 1);
    json_add_string(entry, "name", family_name(catalog, sum->family));
    json_add_number(entry, "variants", sum->variants);
    json_add_number(entry, "used", sum->used);
    add_costs(entry, &sum->costs);
    add_differing_keywords(json_add_array(entry, "keywords"), catalog, sum->family);
    words_add_json(entry, "shared_keywords", sum->family->shared);
}

static void add_families(cJSON *shaders, const struct ledger *ledger)
{
    struct family_sum *sums = g_new0(struct family_sum, ledger->catalog->families->len + 1);
    g_autoptr(GPtrArray) built = g_ptr_array_new();
    for (size_t i = 0; i < ledger->accounts->len; i++) {
        const struct account *account = ledger->accounts->pdata[i];
        struct family_sum *sum = &sums[account->variant->family->index];
        if (!sum->variants++)
            g_ptr_array_add(built, sum);
        sum->family = account->variant->family;
        sum->used += account->uses != nullptr;
        costs_add(&sum->costs, &account->costs);
    }
    g_autoptr(GPtrArray) sorted = ranked_by(built, family_rank);
    json_add_number(shaders, "family_count", sorted->len);
    cJSON *families = json_add_array(shaders, "families");
    for (size_t i = 0; i < MIN(sorted->len, LISTED_FAMILIES); i++)
        add_family(json_add_object(families, nullptr), ledger->catalog, sorted->pdata[i]);
    g_free(sums);
}

static cJSON *add_request(cJSON *array, struct run *run, const struct request *request)
{
    const struct record_build *step = request->step;
    cJSON *entry = json_add_object(array, nullptr);
    json_add_string(entry, "step",
                    step->step == BUILD_BINARY ? "load" : cost_name(cost_of_step(step->step)));
    json_add_string(entry, "name", request_title(ledger_of(run), request));
    json_add_hash(entry, "hash", step->hash);
    json_add_ms(entry, "ms", request_total(request));
    place_add_json(entry, run, step);
    return entry;
}

static double request_rank(const void *request)
{
    return request_total(request);
}

static void add_requests(cJSON *shaders, struct run *run, const struct ledger *ledger)
{
    g_autoptr(GPtrArray) sorted = ranked_by(ledger->requests, request_rank);
    cJSON *slowest = json_add_array(shaders, "slowest");
    for (size_t i = 0; i < MIN(sorted->len, LISTED_SLOWEST); i++)
        add_request(slowest, run, sorted->pdata[i]);
    cJSON *failures = json_add_array(shaders, "failures");
    for (size_t i = 0, listed = 0; i < ledger->requests->len && listed < LISTED_FAILURES; i++) {
        const struct request *request = ledger->requests->pdata[i];
        if (!request->failure || request->step->step == BUILD_BINARY)
            continue;
        log_add_json(add_request(failures, run, request), request->failure);
        listed++;
    }
}

static void build(struct run *run, cJSON *report)
{
    const struct ledger *ledger = ledger_of(run);
    cJSON *shaders = json_add_object(report, "shaders");
    shader_totals_add_json(shaders, run);
    add_families(shaders, ledger);
    add_programs(json_add_array(shaders, "programs"), run, ledger);
    add_requests(shaders, run, ledger);
    warmup_add_json(shaders, run, DETAILED_PROGRAMS);
}

SECTION(.order = 60, .build = build)
