#include "analyzer/gate/sides.h"

#include "analyzer/run/run.h"

/* A copy of a run is no further evidence. */
static size_t drop_copies(GPtrArray *runs)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    size_t listed = runs->len;
    for (size_t i = listed; i-- > 0;)
        if (!g_hash_table_add(seen, (void *)((struct digest *)runs->pdata[i])->fingerprint))
            g_ptr_array_remove_index(runs, i);
    return listed - runs->len;
}

static void settle_side(struct side *side)
{
    side->copies = drop_copies(side->runs);
    side->scenes = run_set_scenes(side->runs);
}

static bool accept_side(struct side *side, GError **error)
{
    const struct digest *first = side->runs->pdata[0];
    side->startup = first->startup;
    for (size_t i = 0; i < side->runs->len; i++) {
        const struct digest *run = side->runs->pdata[i];
        if (run->error)
            return error_set(error, "%s", run->error->message);
        if (run->facts[FACT_APP] && first->facts[FACT_APP] &&
            run->facts[FACT_APP] != first->facts[FACT_APP])
            return error_set(error, "%s mixes apps: %s is of %s, and %s of %s", side->path,
                             first->name, first->facts[FACT_APP], run->name, run->facts[FACT_APP]);
        for (size_t window = 0; window < STARTUP_WINDOWS; window++)
            side->startup.frames[window] =
                MIN(side->startup.frames[window], run->startup.frames[window]);
    }
    return true;
}

/* Noise can lengthen one run's startup over a load or a compile that the others then seem to add.
 * So every run leaves out at least as many frames as either side needs. */
static void align_startups(const struct sides *sides, const GPtrArray *all)
{
    struct reading reading = {.with_shares = true};
    size_t *least = reading.least.frames;
    for (size_t window = 0; window < STARTUP_WINDOWS; window++)
        least[window] = MAX(sides->base.startup.frames[window], sides->new.startup.frames[window]);
    g_autoptr(GPtrArray) early = g_ptr_array_new();
    for (size_t i = 0; i < all->len; i++) {
        const struct digest *run = all->pdata[i];
        size_t window = 0;
        while (window < STARTUP_WINDOWS && run->startup.frames[window] >= least[window])
            window++;
        if (window < STARTUP_WINDOWS)
            g_ptr_array_add(early, (void *)run);
    }
    run_set_load(early, &reading);
}

bool sides_init(struct sides *sides, const char *base_path, const char *new_path, GError **error)
{
    *sides = (struct sides){{.name = "base", .path = base_path}, {.name = "new", .path = new_path}};
    sides->base.runs = run_set_list_some(base_path, error);
    sides->new.runs = sides->base.runs ? run_set_list_some(new_path, error) : nullptr;
    if (!sides->new.runs)
        return false;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, sides->base.runs, nullptr, nullptr);
    g_ptr_array_extend(all, sides->new.runs, nullptr, nullptr);
    run_set_load(all, &(struct reading){.with_shares = true});
    if (!accept_side(&sides->base, error) || !accept_side(&sides->new, error))
        return false;
    align_startups(sides, all);
    settle_side(&sides->base);
    settle_side(&sides->new);
    return true;
}

static void side_finish(struct side *side)
{
    g_clear_pointer(&side->scenes, g_ptr_array_unref);
    g_clear_pointer(&side->runs, g_ptr_array_unref);
}

void sides_finish(struct sides *sides)
{
    side_finish(&sides->base);
    side_finish(&sides->new);
}

static size_t runs_before(const struct side *side, double time)
{
    size_t count = 0;
    for (size_t i = 0; i < side->runs->len; i++)
        count += ((const struct digest *)side->runs->pdata[i])->started < time;
    return count;
}

/* When any run starts, neither side is far ahead of the other. */
static bool keeps_pace(const struct side *side, const struct side *other)
{
    enum { MOST_LEAD = 2 };
    for (size_t i = 0; i < side->runs->len; i++) {
        double started = ((const struct digest *)side->runs->pdata[i])->started;
        if (isnan(started) || runs_before(side, started) >= runs_before(other, started) + MOST_LEAD)
            return false;
    }
    return side->runs->len > MOST_LEAD;
}

static bool differ_in(const struct sides *sides, enum fact fact)
{
    const char *base = run_set_fact(sides->base.runs, fact);
    const char *new = run_set_fact(sides->new.runs, fact);
    return base != nullptr && new != nullptr && base != new;
}

struct conditions sides_conditions(const struct sides *sides)
{
    return (struct conditions){
        .interleaved = keeps_pace(&sides->base, &sides->new) &&
                       keeps_pace(&sides->new, &sides->base) && !differ_in(sides, FACT_CPU),
        .same_driver = !differ_in(sides, FACT_GPU) && !differ_in(sides, FACT_DRIVER),
    };
}

static void describe_side(const struct side *side, cJSON *ruling)
{
    g_autofree char *path = clean_line(text_of(side->path));
    cJSON *json = json_add_object(ruling, side->name);
    json_add_string(json, "path", path);
    run_set_add_json(json, side->runs);
    g_autofree char *build = run_set_build(side->runs);
    json_add_printf(json_get(ruling, "subjects"), nullptr, "%s: %s, %s of %s", side->name, path,
                    format_count(side->runs->len, "run").text, build);
    if (side->copies)
        ruling_warn(ruling, "Left out of %s: %s with the same run as another.", side->name,
                    format_count((double)side->copies, "file").text);
    for (size_t i = 0; i < side->runs->len; i++) {
        const struct digest *run = side->runs->pdata[i];
        if (!run->complete && !run->died)
            ruling_add_finding(ruling, RULING_UNSURE,
                               "Part of the %s trace %s is missing; the rest was compared.",
                               side->name, run->name);
    }
}

static void review_facts(const struct sides *sides, cJSON *ruling)
{
    for (enum fact fact = 0; fact < FACT_LABEL; fact++)
        if (differ_in(sides, fact))
            ruling_warn(ruling, "The %s differs: %s in base, %s in new.", fact_title(fact),
                        run_set_fact(sides->base.runs, fact), run_set_fact(sides->new.runs, fact));
    size_t base = sides->base.startup.frames[1], new = sides->new.startup.frames[1];
    if (MAX(base, new) - MIN(base, new) >= HITCH_SETTLED_FRAMES)
        ruling_warn(ruling,
                    "Startup takes %s in base and %s in new. In the first %zu, only hitches are "
                    "compared.",
                    format_count((double)base, "frame").text, format_number((double)new, 0).text,
                    MAX(base, new));
}

static bool share_a_run(const struct sides *sides)
{
    const char *first = ((const struct digest *)sides->base.runs->pdata[0])->fingerprint;
    for (size_t i = 0; i < sides->new.runs->len; i++)
        if (((const struct digest *)sides->new.runs->pdata[i])->fingerprint == first)
            return true;
    return false;
}

static size_t count_deaths(const struct side *side, const char **first)
{
    size_t deaths = 0;
    for (size_t i = side->runs->len; i-- > 0;) {
        const struct digest *run = side->runs->pdata[i];
        deaths += run->died;
        *first = run->died ? run->name : *first;
    }
    return deaths;
}

/* An app with no end of its own, such as glxgears, is killed in every run of both sides. */
static void review_deaths(const struct sides *sides, cJSON *ruling)
{
    const char *name = nullptr;
    size_t base = count_deaths(&sides->base, &name), new = count_deaths(&sides->new, &name);
    if (new > 0 && base < sides->base.runs->len)
        ruling_add_finding(ruling, RULING_FAIL, "The app crashed or was killed in %zu of %s: %s%s.",
                           new, format_count(sides->new.runs->len, "new run").text, name,
                           new > 1 ? " and others" : "");
    else if (base)
        ruling_warn(ruling, "The app crashed or was killed in %s and %s.",
                    format_count((double)base, "base run").text,
                    format_count((double)new, "new run").text);
}

static void review_scene(const struct sides *sides, const struct scene_runs *base, cJSON *ruling)
{
    const struct scene_runs *new = scene_runs_find(sides->new.scenes, base->window, base->name);
    const char *title = scene_title(base->window, base->name);
    size_t missing = sides->new.runs->len - (new ? new->entered : 0);
    if (!base->played->len || !missing)
        return;
    /* Whether any frames come before the first tag can be a matter of timing. */
    bool is_optional = base->entered < sides->base.runs->len ||
                       g_str_equal(base->name, SCENE_STARTUP) ||
                       (g_str_equal(base->name, SCENE_UNTAGGED) && base->window == 1);
    if (is_optional && !new)
        ruling_warn(ruling, "Scene %s is only in base, and was not compared.", title);
    else if (!is_optional)
        ruling_add_finding(ruling, RULING_FAIL, "Scene %s is missing from %zu of %s.", title,
                           missing, format_count(sides->new.runs->len, "new run").text);
}

void sides_review(const struct sides *sides, cJSON *ruling)
{
    describe_side(&sides->base, ruling);
    describe_side(&sides->new, ruling);
    if (share_a_run(sides))
        ruling_warn(ruling, "The same run is on both sides.");
    review_facts(sides, ruling);
    review_deaths(sides, ruling);
    for (size_t i = 0; i < sides->base.scenes->len; i++)
        review_scene(sides, sides->base.scenes->pdata[i], ruling);
    for (size_t i = 0; i < sides->new.scenes->len; i++) {
        const struct scene_runs *new = sides->new.scenes->pdata[i];
        if (new->played->len && !scene_runs_find(sides->base.scenes, new->window, new->name))
            ruling_warn(ruling, "Scene %s is only in new, and was not compared.",
                        scene_title(new->window, new->name));
    }
}
