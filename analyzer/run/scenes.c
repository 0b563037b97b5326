#include "analyzer/run/private.h"

struct named_scenes {
    GPtrArray *list;
    GHashTable *places; /* name to index + 1 */
};

const char *run_scene_name(const struct run *run, int64_t scene_id)
{
    const struct record_scene *scene = DEFINITION(&run->trace, scene, scene_id);
    if (scene && scene->name.size)
        return trace_text(&run->trace, scene->name);
    return scene || scene_id <= 0 ? SCENE_UNTAGGED
                                  : trace_printf(&run->trace, "scene %" G_GINT64_FORMAT, scene_id);
}

void scene_destroy(struct scene *scene)
{
    g_clear_pointer(&scene->spans, g_array_unref);
    g_free(scene);
}

static uint32_t index_of(struct named_scenes *scenes, const char *name)
{
    size_t place = (size_t)g_hash_table_lookup(scenes->places, name);
    if (!place) {
        struct scene *scene = g_new0(struct scene, 1);
        scene->name = name;
        scene->spans = g_array_new(false, false, sizeof(struct span));
        g_ptr_array_add(scenes->list, scene);
        place = scenes->list->len;
        g_hash_table_insert(scenes->places, (void *)name, (void *)place);
    }
    return place - 1;
}

static struct scene *add_visit(struct named_scenes *scenes, const char *name, struct window *window,
                               struct span visit)
{
    uint32_t index = index_of(scenes, name);
    struct scene *scene = scenes->list->pdata[index];
    g_array_append_val(scene->spans, visit);
    for (size_t i = 0; i < visit.count; i++)
        window->frames[visit.first + i].scene = index;
    return scene;
}

static void add_startup(struct named_scenes *scenes, struct run *run, struct window *window)
{
    struct frame_sums sums = {};
    for (size_t i = 0; i < window->startup_frames; i++) {
        struct record_frame record = run_frame_record(run, window, i);
        sums_add(&window->scenes[window->frames[i].scene]->sums, &record, -1);
        sums_add(&sums, &record, 1);
        window->frames[i].flags |= FRAME_STARTUP;
    }
    add_visit(scenes, SCENE_STARTUP, window, (struct span){0, window->startup_frames})->sums = sums;
}

void scenes_settle(struct run *run, struct window *window)
{
    struct named_scenes scenes = {g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    if (window->startup_frames)
        add_startup(&scenes, run, window);
    for (size_t first = window->startup_frames, end; first < window->frame_count; first = end) {
        uint32_t tag = window->frames[first].scene;
        for (end = first + 1; end < window->frame_count && window->frames[end].scene == tag;)
            end++;
        add_visit(&scenes, window->scenes[tag]->name, window, (struct span){first, end - first});
    }
    for (size_t i = 0; i < window->scene_count; i++) {
        struct scene *tag = window->scenes[i];
        if (tag->sums.frames > 0) {
            uint32_t index = index_of(&scenes, tag->name);
            sums_merge(&((struct scene *)scenes.list->pdata[index])->sums, &tag->sums);
        }
        scene_destroy(tag);
    }
    g_free(window->scenes);
    window->scene_count = scenes.list->len;
    window->scenes = (struct scene **)g_ptr_array_free(scenes.list, false);
    g_hash_table_unref(scenes.places);
}
