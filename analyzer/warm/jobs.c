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
    g_autoptr(GHashTable) draws_by_link = g_hash_table_new(NULL, NULL);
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

/* A pipeline's later stages are linked for the one draw. */
static bool link_other_stages(struct drawing *drawing, const struct trace *trace, struct text links,
                              GError **error)
{
    struct cursor ids = cursor_over(links);
    for (cursor_varint(&ids); drawing->program_count < MOST_STAGES && cursor_has_more(&ids);) {
        const struct record_link_recipe *link =
            DEFINITION(trace, link_recipe, (int64_t)cursor_varint(&ids));
        if (!link)
            return error_set(error, "the trace has lost a stage of its pipeline");
        struct linked program = replay_link(trace, link, error);
        if (!program.name)
            return false;
        drawing->programs[drawing->program_count++] = program;
    }
    return true;
}

static bool draw_with(struct drawing *drawing, const struct trace *trace, const char *api,
                      const struct record_draw_recipe *recipe, GError **error)
{
    struct setting_line window;
    bool on_window = setting_find(recipe->settings, "window", &window);
    bool drawn = device_select(drawing->device, api, on_window ? &window : NULL, error) &&
                 link_other_stages(drawing, trace, recipe->links, error) &&
                 replay_draw(drawing, error);
    while (drawing->program_count > 1)
        gl.DeleteProgram(drawing->programs[--drawing->program_count].name);
    return drawn;
}

void job_do(const struct job *job, const struct trace *trace, struct device *device,
            struct outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    const struct record_context *context = DEFINITION(trace, context, job->link->context);
    const char *api = context ? trace_text(trace, context->api) : "GL";
    struct linked program = {0};
    if (device_select(device, api, NULL, &error))
        program = replay_link(trace, job->link, &error);
    outcome->linked = program.name;
    for (size_t i = 0; program.name && i < job->draws->len; i++) {
        const struct record_draw_recipe *recipe = job->draws->pdata[i];
        struct drawing drawing = {device, recipe->settings, {program}, .program_count = 1};
        outcome->progress_us = g_get_monotonic_time();
        outcome->draws += draw_with(&drawing, trace, api, recipe, error ? NULL : &error);
    }
    if (program.name)
        gl.DeleteProgram(program.name);
    if (error)
        g_strlcpy(outcome->problem, error->message, sizeof outcome->problem);
}
