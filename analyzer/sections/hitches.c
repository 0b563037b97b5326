/* Every hitch, worst first, with those of startup apart; and the hitches grouped by culprit. */
#include "analyzer/causes/explain.h"
#include "analyzer/common/terminal.h"
#include "analyzer/report.h"

enum { MOST_DETAILED = 1000 };

struct group {
    struct culprit culprit; /* of the worst hitch */
    const struct hitch *worst;
    double hitches, lost_us;
    bool varies;
    size_t rank;
};

struct listing {
    struct run *run;
    GHashTable *groups_by_key;
    GPtrArray *groups;
};

static int worst_first(const void *a, const void *b)
{
    double left = (*(struct hitch *const *)a)->us, right = (*(struct hitch *const *)b)->us;
    return (left < right) - (left > right);
}

static int costliest_first(const void *a, const void *b)
{
    double left = (*(struct group *const *)a)->lost_us,
           right = (*(struct group *const *)b)->lost_us;
    return (left < right) - (left > right);
}

static struct group *join_group(struct listing *listing, const struct hitch *hitch,
                                const struct culprit *culprit)
{
    const char *key = trace_printf(&listing->run->trace, "%d %s\n%s", hitch->verdict.cause,
                                   culprit->family, culprit->call_site ? culprit->call_site : "");
    struct group *group = g_hash_table_lookup(listing->groups_by_key, key);
    if (!group) {
        group = g_memdup2(&(struct group){.culprit = *culprit, .worst = hitch}, sizeof *group);
        g_hash_table_insert(listing->groups_by_key, (void *)key, group);
        g_ptr_array_add(listing->groups, group);
    }
    group->hitches++;
    group->lost_us += hitch->verdict.lost_us;
    group->varies |= !g_str_equal(group->culprit.text, culprit->text);
    return group;
}

static void add_breakdown(cJSON *entry, struct run *run, const struct hitch *hitch)
{
    struct breakdown spent = {{0}};
    for (size_t i = 0; i < hitch->count; i++) {
        struct breakdown frame = causes_of_frame(run, hitch->window, hitch->first + i);
        breakdown_add(&spent, &frame);
    }
    cJSON *breakdown = json_add_object(entry, "breakdown");
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (spent.us[cause] < 1)
            continue;
        cJSON *part = json_add_object(breakdown, cause_name(cause));
        json_add_ms(part, "ms", round(spent.us[cause]));
        json_add_ms(part, "grew_ms", round(hitch->verdict.grew.us[cause]));
    }
    json_sort_descending(breakdown, "grew_ms");
}

static cJSON *add_hitch(cJSON *list, const struct hitch *hitch, const struct culprit *culprit)
{
    const struct frame *first = &hitch->window->frames[hitch->first];
    cJSON *entry = json_add_object(list, nullptr);
    json_add_number(entry, "window", (double)hitch->window->id);
    json_add_number(entry, "frame", (double)first->number);
    json_add_number(entry, "frames", (double)hitch->count);
    json_add_ms(entry, "ms", hitch->us);
    json_add_ms(entry, "gpu_ms", hitch->gpu_us);
    json_add_string(entry, "scene", frame_scene(hitch->window, first));
    json_add_string(entry, "cause", cause_name(hitch->verdict.cause));
    json_add_ms(entry, "cause_ms", round(hitch->verdict.cause_us));
    json_add_ms(entry, "time_ms", frame_start_us(first));
    json_add_ms(entry, "lost_ms", round(hitch->verdict.lost_us));
    json_add_string(entry, "culprit", culprit->text);
    json_add_string(entry, "call_site", culprit->call_site);
    if (hitch->verdict.echo)
        cJSON_AddTrueToObject(entry, "echo");
    return entry;
}

static void add_groups(cJSON *report, GPtrArray *groups)
{
    cJSON *list = json_add_array(report, "hitch_groups");
    g_ptr_array_sort(groups, costliest_first);
    for (size_t i = 0; i < groups->len; i++) {
        struct group *group = groups->pdata[i];
        const struct hitch *worst = group->worst;
        cJSON *entry = json_add_object(list, nullptr);
        group->rank = i;
        json_add_string(entry, "cause", cause_name(worst->verdict.cause));
        json_add_string(entry, "culprit",
                        group->varies ? group->culprit.family : group->culprit.text);
        json_add_string(entry, "call_site", group->culprit.call_site);
        json_add_string(entry, "advice", group->culprit.advice);
        json_add_number(entry, "hitches", group->hitches);
        json_add_ms(entry, "lost_ms", round(group->lost_us));
        json_add_number(entry, "window", (double)worst->window->id);
        json_add_number(entry, "worst_frame", (double)worst->window->frames[worst->first].number);
    }
}

static void build(struct run *run, cJSON *report)
{
    cJSON *lists[] = {json_add_array(report, "hitches"), json_add_array(report, "startup_hitches")};
    g_autoptr(GPtrArray) hitches = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) groups_by_key = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) members = g_ptr_array_new(); /* an entry, then its group */
    struct listing listing = {run, groups_by_key, groups};
    for (size_t i = 0; i < run->hitch_count; i++)
        g_ptr_array_add(hitches, &run->hitches[i]);
    g_ptr_array_sort(hitches, worst_first);
    for (size_t i = 0; i < hitches->len; i++) {
        const struct hitch *hitch = hitches->pdata[i];
        struct culprit culprit = (i < MOST_DETAILED ? culprit_with_pass : culprit_of)(run, hitch);
        cJSON *entry = add_hitch(lists[hitch->startup], hitch, &culprit);
        if (i < MOST_DETAILED) {
            add_breakdown(entry, run, hitch);
            evidence_add_json(entry, run, hitch, &culprit);
        }
        if (!hitch->startup && !hitch->verdict.echo) {
            g_ptr_array_add(members, entry);
            g_ptr_array_add(members, join_group(&listing, hitch, &culprit));
        }
        progress_show("Explaining hitches", (double)i, hitches->len);
    }
    add_groups(report, groups);
    for (size_t i = 0; i < members->len; i += 2)
        json_add_number(members->pdata[i], "group",
                        (double)((struct group *)members->pdata[i + 1])->rank);
}

SECTION(.order = 40, .build = build)
