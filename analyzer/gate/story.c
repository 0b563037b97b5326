#include "analyzer/gate/story.h"

#include <math.h>

static void destroy_story(void *story)
{
    g_ptr_array_unref(((struct story *)story)->scenes);
    g_free(story);
}

GPtrArray *stories_create(void)
{
    return g_ptr_array_new_with_free_func(destroy_story);
}

static gboolean is_alike(const void *story, const void *episode)
{
    const struct episode *a = &((const struct story *)story)->largest, *b = episode;
    bool same_culprit = metric_is_time(a->metric) || !g_strcmp0(a->culprit.name, b->culprit.name);
    return a->metric == b->metric && a->kind == b->kind && same_culprit &&
           (a->after > a->before) == (b->after > b->before);
}

void stories_add(GPtrArray *stories, struct episode episode)
{
    guint index = stories->len;
    if (!g_ptr_array_find_with_equal_func(stories, &episode, is_alike, &index))
        g_ptr_array_add(
            stories, g_memdup2(&(struct story){episode, g_ptr_array_new()}, sizeof(struct story)));
    struct story *story = stories->pdata[index];
    g_ptr_array_add(story->scenes, (void *)episode.scene);
    if (fabs(episode.after - episode.before) > fabs(story->largest.after - story->largest.before))
        story->largest = episode;
}

static int by_metric(const void *a, const void *b)
{
    return (int)(*(struct story *const *)a)->largest.metric -
           (int)(*(struct story *const *)b)->largest.metric;
}

/* The three CPU times hold one another, and mostly move together. */
static bool repeats(const struct episode *later, const struct episode *earlier)
{
    return earlier->metric >= METRIC_APP_CPU_MS && later->kind == earlier->kind &&
           (later->after > later->before) == (earlier->after > earlier->before) &&
           !g_strcmp0(later->culprit.name, earlier->culprit.name);
}

void stories_settle(GPtrArray *stories)
{
    g_ptr_array_sort(stories, by_metric);
    struct story **each = (struct story **)stories->pdata;
    for (size_t later = stories->len; later-- > 1;) {
        size_t earlier = 0;
        while (earlier < later && !repeats(&each[later]->largest, &each[earlier]->largest))
            earlier++;
        if (earlier < later)
            g_ptr_array_remove_index(stories, later);
    }
}

char *story_text(const struct story *story)
{
    const struct episode *episode = &story->largest;
    const struct metric_info *info = &metric_table[episode->metric];
    GString *text = g_string_new(nullptr);
    g_string_printf(text, "%s %s from %s to %s", info->title,
                    episode->after > episode->before ? "rose" : "fell",
                    format_value(episode->before, info->unit).text,
                    format_value(episode->after, info->unit).text);
    if (episode->before > 0)
        g_string_append_printf(text, " (%s)",
                               format_change(episode->before, episode->after, info->unit).text);
    g_string_append_printf(text, " in %s", episode->scene);
    if (story->scenes->len > 1)
        g_string_append_printf(text, ", and in %s",
                               format_count(story->scenes->len - 1, "other scene").text);
    if (episode->culprit.text && episode->metric != METRIC_APP_CPU_MS)
        g_string_append_printf(text, ": %s", episode->culprit.text);
    return g_string_free(text, false);
}

void blame_add_json(cJSON *object, struct blame culprit)
{
    if (!culprit.name) {
        cJSON_AddNullToObject(object, "culprit");
        return;
    }
    cJSON *json = json_add_object(object, "culprit");
    json_add_string(json, "kind", culprit.kind);
    json_add_string(json, "name", culprit.name);
    json_add_string(json, "text", culprit.text);
}

void story_add_json(cJSON *object, const struct story *story)
{
    json_add_string(object, "metric", metric_table[story->largest.metric].key);
    cJSON *scenes = json_add_array(object, "scenes");
    for (size_t i = 0; i < story->scenes->len; i++)
        json_add_string(scenes, nullptr, story->scenes->pdata[i]);
    json_add_number(object, "before", story->largest.before);
    json_add_number(object, "after", story->largest.after);
    blame_add_json(object, story->largest.culprit);
}
