#include "analyzer/gate/blame.h"

#include "analyzer/causes/cause.h"
#include "analyzer/common/stats.h"

/* A part is named only if it makes up this much of all the parts' movement in that direction. */
static constexpr double LEAST_BLAME = 0.25;

struct part {
    const char *kind, *name;
    double *by_run; /* the runs before, then the runs after */
    double before, after;
    const struct share *detailed; /* the largest share with a detail, after the change */
};

static void destroy_part(void *part)
{
    g_free(((struct part *)part)->by_run);
    g_free(part);
}

/* False if some run does not break the metric down, though it has an amount to break down. */
static bool collect(GHashTable *parts, const struct scene_runs *scene, enum metric metric,
                    size_t first_run, size_t all_runs)
{
    bool broken_down = true;
    for (size_t run = 0; run < scene->played->len; run++) {
        const struct figures *figures = scene->played->pdata[run];
        bool has_shares = false;
        for (size_t i = 0; i < figures->shares->len; i++) {
            const struct share *share = &g_array_index(figures->shares, struct share, i);
            if (share->metric != metric)
                continue;
            struct part *part = g_hash_table_lookup(parts, share->name);
            if (!part) {
                part = g_new(struct part, 1);
                *part = (struct part){share->kind, share->name, g_new0(double, all_runs),
                                      0,           0,           nullptr};
                g_hash_table_insert(parts, (void *)share->name, part);
            }
            part->by_run[first_run + run] += share->value;
            if (first_run && share->detail &&
                (!part->detailed || share->value > part->detailed->value))
                part->detailed = share;
            has_shares = true;
        }
        broken_down &= has_shares || !(figures->values[metric] > 0);
    }
    return broken_down;
}

const char *share_title(const char *kind, const char *name)
{
    g_autofree char *title = nullptr;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (!title && g_str_equal(kind, "cause") && g_str_equal(name, cause_name(cause)))
            title = g_strdup_printf("%s (%s)", cause_phrase(cause), name);
    if (!title && (g_str_equal(kind, "pass") || g_str_equal(kind, "shader")))
        title = g_strconcat(kind, " ", name, nullptr);
    return g_intern_string(title ? title : name);
}

static const char *describe(const struct part *part, size_t others, enum metric metric)
{
    enum unit unit = metric_table[metric].unit;
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *title = share_title(part->kind, part->name);
    if (metric == METRIC_COMPILES)
        g_string_printf(text, "%s%s", part->before == 0 ? "new " : "", title);
    else if (g_str_equal(part->kind, "call"))
        g_string_assign(text, part->name);
    else if (unit == UNIT_MS)
        g_string_printf(text, "%s, %s%s", title, part->after > part->before ? "+" : "",
                        format_value(part->after - part->before, unit).text);
    else
        g_string_printf(text, "%s, %s to %s", title, format_value(part->before, unit).text,
                        format_value(part->after, unit).text);
    if (metric == METRIC_COMPILES && others)
        g_string_append_printf(text, " and %zu more", others);
    /* Otherwise the largest piece may be one that was there before. */
    if (part->detailed && part->after >= 2 * part->before)
        g_string_append_printf(text, " (%s)", part->detailed->detail);
    return g_intern_string(text->str);
}

static struct blame largest_mover(const struct scene_runs *before, const struct scene_runs *after,
                                  enum metric metric, int direction)
{
    size_t first = before->played->len, second = after->played->len, movers = 0;
    g_autoptr(GHashTable) parts = g_hash_table_new_full(nullptr, nullptr, nullptr, destroy_part);
    if (!collect(parts, before, metric, 0, first + second) ||
        !collect(parts, after, metric, first, first + second))
        return (struct blame){};

    struct part *worst = nullptr, *part;
    double most = 0, total = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, parts);
    while (g_hash_table_iter_next(&each, nullptr, (void **)&part)) {
        part->before = stats_median(part->by_run, first);
        part->after = stats_median(part->by_run + first, second);
        double moved = direction * (part->after - part->before);
        if (!(moved > 0))
            continue;
        total += moved;
        movers++;
        if (!worst || moved > most || (moved == most && strcmp(part->name, worst->name) < 0))
            worst = part, most = moved;
    }
    if (!worst || (metric != METRIC_COMPILES && most < LEAST_BLAME * total))
        return (struct blame){};
    return (struct blame){worst->kind, worst->name, describe(worst, movers - 1, metric)};
}

static struct blame blame_on(enum cause cause)
{
    return (struct blame){"cause", cause_name(cause), share_title("cause", cause_name(cause))};
}

struct blame blame_for(const struct scene_runs *before, const struct scene_runs *after,
                       enum metric metric, int direction)
{
    if (metric == METRIC_APP_CPU_MS)
        return blame_on(CAUSE_APP_CPU);
    struct blame blame = largest_mover(before, after, metric, direction);
    return !blame.name && metric == METRIC_SYNC_CALLS ? blame_on(CAUSE_GPU_SYNC) : blame;
}
