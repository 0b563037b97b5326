#include "analyzer/gate/spending.h"

#include "analyzer/gate/blame.h"
#include "analyzer/run/timing.h"

/* nullptr is the window's whole play, which is every scene but startup. */
static bool is_within(const char *scene, const char *scope)
{
    return scope ? g_str_equal(scene, scope) : !g_str_equal(scene, SCENE_STARTUP);
}

static double count_within(const struct digest *digest, int64_t window, const char *scope,
                           enum metric metric)
{
    double sum = 0, weighted = 0, frames = 0, most = NAN;
    for (size_t i = 0; i < digest->scenes->len; i++) {
        const struct figures *figures = digest->scenes->pdata[i];
        double value = figures->values[metric];
        if (figures->window != window || !is_within(figures->scene, scope) || isnan(value))
            continue;
        sum += value;
        weighted += value * figures->frames;
        frames += figures->frames;
        most = fmax(most, value);
    }
    if (metric == METRIC_COMPILES)
        return frames > 0 ? sum : NAN;
    return metric_table[metric].per_frame ? weighted / frames : most;
}

static const struct share *largest_share(const struct digest *digest, int64_t window,
                                         const char *scope, enum metric metric)
{
    const struct share *largest = nullptr;
    for (size_t i = 0; i < digest->scenes->len; i++) {
        const struct figures *figures = digest->scenes->pdata[i];
        if (figures->window != window || !is_within(figures->scene, scope))
            continue;
        for (size_t j = 0; j < figures->shares->len; j++) {
            const struct share *share = &g_array_index(figures->shares, struct share, j);
            if (share->metric == metric && (!largest || share->value > largest->value))
                largest = share;
        }
    }
    return largest;
}

static void add_count(cJSON *entry, const struct digest *digest, int64_t window, const char *scope,
                      enum metric metric)
{
    const char *key = metric_table[metric].key;
    const struct share *share = largest_share(digest, window, scope, metric);
    json_add_number(entry, key, count_within(digest, window, scope, metric));
    if (share)
        json_add_printf(json_get(entry, "notes"), key, "It includes %s%s%s.",
                        share_title(share->kind, share->name), share->detail ? " " : "",
                        share->detail ? share->detail : "");
}

static void add_hitches(cJSON *entry, const struct run *run, const struct window *window,
                        const char *scope, bool has_frames)
{
    const struct hitch *worst = nullptr;
    double count = 0;
    for (const struct hitch *hitch = run->hitches; hitch < run->hitches + run->hitch_count;
         hitch++) {
        if (hitch->window != window ||
            !is_within(frame_scene(window, window->frames + hitch->first), scope))
            continue;
        count++;
        worst = !worst || hitch->us > worst->us ? hitch : worst;
    }
    json_add_number(entry, "hitches", has_frames ? count : NAN);
    if (worst)
        json_add_printf(json_get(entry, "notes"), "hitches",
                        "The worst hitch: frame %" G_GINT64_FORMAT ", %s, %s.",
                        window->frames[worst->first].number, format_ms(worst->us / 1e3).text,
                        cause_name(worst->verdict.cause));
}

static struct timing timing_within(const struct window *window, const char *scope)
{
    if (!scope)
        return timing_of(window, nullptr);
    for (size_t i = 0; i < window->scene_count; i++)
        if (g_str_equal(window->scenes[i]->name, scope))
            return timing_of(window, window->scenes[i]);
    /* A startup with no hitch is frame 0; any other such scene ended within startup. */
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(struct span));
    g_array_append_val(spans, ((struct span){0, g_str_equal(scope, SCENE_STARTUP)}));
    return timing_of(window, &(struct scene){.spans = spans});
}

static void add_scope(cJSON *spending, const struct digest *digest, const struct run *run,
                      const struct window *window, const struct figures *scene)
{
    const char *scope = scene ? scene->scene : nullptr;
    struct timing timing = timing_within(window, scope);
    cJSON *entry = json_add_object(spending, nullptr);
    json_add_number(entry, "window", (double)window->id);
    json_add_string(entry, "scene", scope);
    json_add_object(entry, "notes");
    timing_add_json(entry, &timing);
    json_add_number(entry, "frames", scene ? scene->frames : (double)window->frame_count);
    json_add_ms(entry, "duration_ms", timing.frame_us.sum);
    add_hitches(entry, run, window, scope, timing.frame_us.count);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
        bool is_of_process = metric == METRIC_LIVE_OBJECTS || metric == METRIC_LIVE_BYTES;
        int64_t owner = is_of_process ? run->windows[0]->id : window->id;
        if (!metric_is_time(metric))
            add_count(entry, digest, owner, scope, metric);
    }
}

cJSON *spending_of(struct digest *digest, bool with_notes, GError **error)
{
    struct run *run = run_open_with_frames(digest->path, error);
    if (!run)
        return nullptr;
    digest_fill(digest, run, &(struct reading){.with_shares = with_notes, .with_startup = true});
    cJSON *spending = digest->error ? nullptr : cJSON_CreateArray();
    for (size_t w = 0; spending && w < run->window_count; w++) {
        add_scope(spending, digest, run, run->windows[w], nullptr);
        for (size_t i = 0; i < digest->scenes->len; i++) {
            const struct figures *scene = digest->scenes->pdata[i];
            if (scene->window == run->windows[w]->id)
                add_scope(spending, digest, run, run->windows[w], scene);
        }
    }
    run_close(run);
    if (!spending)
        g_propagate_error(error, g_steal_pointer(&digest->error));
    return spending;
}
