#include "analyzer/gate/run_set.h"

#include "analyzer/common/stats.h"
#include "analyzer/common/terminal.h"
#include "analyzer/trace/reader.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *trace_paths_at(const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(paths, g_strdup(path));
        return g_steal_pointer(&paths);
    }
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return nullptr;
    /* Hidden files are not runs: macOS leaves a ._NAME beside each file that it copies. */
    for (const char *name; (name = g_dir_read_name(folder));)
        if (name[0] != '.' && g_str_has_suffix(name, ".gputrace"))
            g_ptr_array_add(paths, g_build_filename(path, name, nullptr));
    g_ptr_array_sort(paths, by_name);
    return g_steal_pointer(&paths);
}

static void destroy_run(void *run)
{
    digest_destroy(run);
}

GPtrArray *run_set_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = trace_paths_at(path, error);
    if (!paths)
        return nullptr;
    GPtrArray *runs = g_ptr_array_new_with_free_func(destroy_run);
    for (size_t i = 0; i < paths->len; i++)
        g_ptr_array_add(runs, digest_create(paths->pdata[i]));
    if (runs->len)
        ((struct digest *)runs->pdata[0])->with_details = true;
    return runs;
}

GPtrArray *run_set_list_some(const char *path, GError **error)
{
    g_autoptr(GPtrArray) runs = run_set_list(path, error);
    if (!runs || runs->len)
        return g_steal_pointer(&runs);
    error_set(error, "%s holds no .gputrace files", path);
    return nullptr;
}

static const char READING[] = "reading traces";

struct loading {
    GPtrArray *runs;
    const struct reading *reading;
    int taken;
    GThread *caller;
};

static void *load_until_done(void *user)
{
    struct loading *loading = user;
    for (guint i; (i = g_atomic_int_add(&loading->taken, 1)) < loading->runs->len;) {
        if (g_thread_self() == loading->caller)
            progress_show(READING, i, loading->runs->len);
        digest_load(loading->runs->pdata[i], loading->reading);
    }
    return nullptr;
}

void run_set_load(GPtrArray *runs, const struct reading *reading)
{
    enum { MOST_THREADS = 16 }; /* each holds one trace's frames in memory */
    struct loading loading = {runs, reading, 0, g_thread_self()};
    GThread *threads[MOST_THREADS];
    size_t count = MIN(MIN(g_get_num_processors(), runs->len), MOST_THREADS);
    chunk_readers_expect(count);
    for (size_t i = 1; i < count; i++)
        threads[i] = g_thread_new("load", load_until_done, &loading);
    progress_reserve(READING);
    load_until_done(&loading);
    for (size_t i = 1; i < count; i++)
        g_thread_join(threads[i]);
    chunk_readers_expect(1);
    progress_clear();
    progress_reserve(nullptr);
}

static const struct {
    const char *key, *title;
} fact_names[FACT_COUNT] = {
    [FACT_APP] = {"app", "app"},          [FACT_GPU] = {"renderer", "GPU"},
    [FACT_DRIVER] = {"driver", "driver"}, [FACT_RESOLUTION] = {"resolution", "resolution"},
    [FACT_CPU] = {"cpu", "CPU"},          [FACT_GPU_TIMING] = {"gpu_timing", "level of GPU timing"},
    [FACT_LABEL] = {"label", "label"},    [FACT_BUILD_ID] = {"build_id", "build ID"},
};

const char *fact_title(enum fact fact)
{
    return fact_names[fact].title;
}

const char *run_set_fact(const GPtrArray *runs, enum fact fact)
{
    enum { MOST_SHOWN = 4 };
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    for (size_t i = 0; i < runs->len && distinct->len < MOST_SHOWN; i++) {
        const struct digest *run = runs->pdata[i];
        if (run->facts[fact] && !g_ptr_array_find(distinct, run->facts[fact], nullptr))
            g_ptr_array_add(distinct, (void *)run->facts[fact]);
    }
    if (!distinct->len)
        return nullptr;
    g_ptr_array_sort(distinct, by_name);
    g_ptr_array_add(distinct, nullptr);
    g_autofree char *joined = g_strjoinv(", ", (char **)distinct->pdata);
    return g_intern_string(joined);
}

void run_set_add_json(cJSON *object, const GPtrArray *runs)
{
    json_add_number(object, "runs", runs->len);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        json_add_string(object, fact_names[fact].key, run_set_fact(runs, fact));
}

char *run_set_build(const GPtrArray *runs)
{
    enum { ID_LETTERS = 8 };
    const char *app = run_set_fact(runs, FACT_APP), *label = run_set_fact(runs, FACT_LABEL);
    const char *id = run_set_fact(runs, FACT_BUILD_ID);
    GString *text = g_string_new(app ? app : "an app");
    if (label)
        g_string_append_printf(text, ", %s", label);
    if (id && strchr(id, ','))
        g_string_append(text, ", several builds");
    else if (id && g_str_is_ascii(id))
        g_string_append_printf(text, ", build %.*s", ID_LETTERS, id);
    return g_string_free(text, false);
}

static void destroy_scene(void *scene)
{
    g_ptr_array_unref(((struct scene_runs *)scene)->played);
    g_free(scene);
}

const struct scene_runs *scene_runs_find(const GPtrArray *scenes, int64_t window, const char *name)
{
    for (size_t i = 0; i < scenes->len; i++) {
        const struct scene_runs *scene = scenes->pdata[i];
        if (scene->window == window && scene->name == name)
            return scene;
    }
    return nullptr;
}

static void add_figures(GPtrArray *scenes, struct figures *figures)
{
    struct scene_runs *scene =
        (struct scene_runs *)scene_runs_find(scenes, figures->window, figures->scene);
    if (!scene) {
        scene = g_new(struct scene_runs, 1);
        *scene = (struct scene_runs){figures->window, figures->scene, 0, g_ptr_array_new()};
        g_ptr_array_add(scenes, scene);
    }
    scene->entered++;
    if (figures->frames > 0)
        g_ptr_array_add(scene->played, figures);
}

GPtrArray *run_set_scenes(const GPtrArray *runs)
{
    GPtrArray *scenes = g_ptr_array_new_with_free_func(destroy_scene);
    for (size_t i = 0; i < runs->len; i++) {
        const struct digest *run = runs->pdata[i];
        for (size_t j = 0; j < run->scenes->len; j++)
            add_figures(scenes, run->scenes->pdata[j]);
    }
    return scenes;
}

const char *scene_title(int64_t window, const char *name)
{
    if (window == 1)
        return g_intern_string(name);
    g_autofree char *title = g_strdup_printf("%s (window %" G_GINT64_FORMAT ")", name, window);
    return g_intern_string(title);
}

double *scene_column(const struct scene_runs *scene, size_t offset)
{
    double *column = g_new(double, scene->played->len + 1);
    for (size_t i = 0; i < scene->played->len; i++)
        column[i] = G_STRUCT_MEMBER(double, scene->played->pdata[i], offset);
    return column;
}

double scene_value(const struct scene_runs *scene, enum metric metric)
{
    double *values = SCENE_COLUMN(scene, values[metric]);
    double value = metric_is_time(metric) ? estimate_of(values, scene->played->len).value
                                          : stats_median(values, scene->played->len);
    g_free(values);
    return value;
}
