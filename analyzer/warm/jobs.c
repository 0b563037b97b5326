#include "analyzer/warm/jobs.h"

#include "analyzer/shaders/ledger.h"
#include "analyzer/warm/replay.h"

static void job_clear(void *job)
{
    g_ptr_array_unref(((struct job *)job)->draws);
}

GArray *jobs_of(struct run *run)
{
    GArray *jobs = g_array_new(false, false, sizeof(struct job));
    g_array_set_clear_func(jobs, job_clear);
    g_autoptr(GHashTable) draws_by_link = g_hash_table_new(nullptr, nullptr);
    size_t count;
    const struct record_link_recipe *links = RECORDS(&run->trace, link_recipe, &count);
    for (size_t i = 0; i < count; i++) {
        const struct account *account = ledger_account(ledger_of(run), links[i].program);
        if (account && account->failure && !account->uses)
            continue;
        struct job job = {&links[i], g_ptr_array_new()};
        g_array_append_val(jobs, job);
        g_hash_table_insert(draws_by_link, (void *)links[i].id, job.draws);
    }
    const struct record_draw_recipe *draws = RECORDS(&run->trace, draw_recipe, &count);
    for (size_t i = 0; i < count; i++) {
        struct cursor ids = cursor_over(draws[i].links);
        GPtrArray *list = g_hash_table_lookup(draws_by_link, (void *)cursor_varint(&ids));
        if (list)
            g_ptr_array_add(list, (void *)&draws[i]);
    }
    return jobs;
}

static bool link_stages(struct drawing *drawing, const struct trace *trace, struct text links,
                        GError **error)
{
    struct cursor ids = cursor_over(links);
    do {
        const struct record_link_recipe *link =
            DEFINITION(trace, link_recipe, (int64_t)cursor_varint(&ids));
        if (!link)
            return error_set(error, "the trace has lost a stage of its pipeline");
        struct linked program = replay_link(trace, link, error);
        if (!program.name)
            return false;
        drawing->programs[drawing->program_count++] = program;
    } while (drawing->program_count < MOST_STAGES && cursor_has_more(&ids));
    return true;
}

/*
 * Each draw links afresh. llvmpipe rewrites a shader whenever it compiles it for a state, which
 * changes the cache key of the next; an app that only ever hits asks with the untouched one.
 */
static bool draw_once(struct drawing drawing, const struct trace *trace, struct text links,
                      GError **error)
{
    bool drawn = link_stages(&drawing, trace, links, error) && replay_draw(&drawing, error);
    while (drawing.program_count)
        gl.DeleteProgram(drawing.programs[--drawing.program_count].name);
    return drawn;
}

static bool draw_with(struct device *device, const struct trace *trace, const char *api,
                      const struct record_draw_recipe *recipe, GError **error)
{
    struct setting_line window;
    bool on_window = setting_find(recipe->settings, "window", &window);
    struct drawing drawing = {device, recipe->settings, .reused_vertex_array = false};
    if (!device_select(device, api, on_window ? &window : nullptr, error) ||
        !draw_once(drawing, trace, recipe->links, error))
        return false;
    /* How the app treats its vertex arrays cannot be asked, so both ways are warmed. */
    drawing.reused_vertex_array = true;
    return draw_once(drawing, trace, recipe->links, error);
}

void job_do(const struct job *job, const struct trace *trace, struct device *device,
            struct outcome *outcome)
{
    g_autoptr(GError) error = nullptr;
    const struct record_context *context = DEFINITION(trace, context, job->link->context);
    const char *api = context ? trace_text(trace, context->api) : "GL";
    if (device_select(device, api, nullptr, &error)) {
        GLuint program = replay_link(trace, job->link, &error).name;
        outcome->linked = program;
        gl.DeleteProgram(program);
    }
    for (size_t i = 0; outcome->linked && i < job->draws->len; i++) {
        outcome->progress_us = g_get_monotonic_time();
        outcome->draws +=
            draw_with(device, trace, api, job->draws->pdata[i], error ? nullptr : &error);
    }
    if (error)
        g_strlcpy(outcome->problem, error->message, sizeof outcome->problem);
}
