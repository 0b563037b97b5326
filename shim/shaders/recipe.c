#include "shim/shaders/recipe.h"

#include "shim/base/hash.h"
#include "shim/frames/call.h"
#include "shim/frames/context.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/shaders/capture.h"

enum { MOST_DRAWS_OF_A_PROGRAM = 500, SPACING_PER_COST = 50 };

/* A setting replaces the earlier one with the same start and end. */
static void remove_setting(struct buffer *settings, const char *start, const char *end)
{
    size_t start_size = strlen(start), end_size = strlen(end);
    for (struct text rest = buffer_text(settings), line; text_split(&rest, '\n', &line);) {
        if (line.size < start_size + end_size || memcmp(line.data, start, start_size) != 0 ||
            memcmp(line.data + line.size - end_size, end, end_size) != 0)
            continue;
        size_t at = (const uint8_t *)line.data - settings->data;
        settings->size -= MIN(line.size + 1, settings->size - at);
        memmove(settings->data + at, line.data + line.size + 1, settings->size - at);
        return;
    }
}

/* The line is `start`, `middle` and `end` together. */
static void change_setting(struct call *call, GLuint name, const char *start, struct buffer *middle,
                           const char *end)
{
    HOLD(&call->context->group->lock);
    struct program *program = program_of(call->context, OBJECT_PROGRAM, name);
    if (program && middle->size && !strchr((char *)middle->data, '\n') && !strchr(end, '\n')) {
        remove_setting(&program->link_settings, start, end);
        buffer_printf(&program->link_settings, "%s%s%s\n", start, middle->data, end);
    }
    buffer_finish(middle);
}

void recipe_bind(struct call *call, GLuint program, const char *kind, GLuint location, GLuint index,
                 const char *name)
{
    if (!process.options.shader_sources || !name)
        return;
    struct buffer middle = {}, end = {};
    buffer_printf(&middle, " %u %u", location, index);
    buffer_printf(&end, " %s", name);
    change_setting(call, program, kind, &middle, end.size ? (char *)end.data : "\n");
    buffer_finish(&end);
}

void recipe_set_varyings(struct call *call, GLuint program, GLsizei count,
                         const GLchar *const *names, GLenum mode)
{
    if (!process.options.shader_sources)
        return;
    struct buffer middle = {};
    buffer_printf(&middle, " %u", mode);
    for (GLsizei i = 0; names && i < count && names[i]; i++)
        buffer_printf(&middle, " %s", names[i]);
    change_setting(call, program, "varyings", &middle, "");
}

void recipe_set_parameter(struct call *call, GLuint program, GLenum parameter, GLint value)
{
    if (!process.options.shader_sources || parameter != GL_PROGRAM_SEPARABLE)
        return;
    struct buffer middle = {};
    buffer_printf(&middle, " %d", value != 0);
    change_setting(call, program, "separable", &middle, "");
}

void recipe_note_link(struct call *call, struct program *program, const struct source *sources,
                      int count, bool separable)
{
    if (!process.options.shader_sources)
        return;
    uint8_t hashes[MAX_ATTACHED * VARINT_MAX], *end = hashes;
    for (int i = 0; i < count; i++)
        end = varint_put(end, sources[i].hash);
    struct text list = {(const char *)hashes, end - hashes};
    struct text settings = separable                     ? text_of("separable 1\n")
                           : program->link_settings.size ? buffer_text(&program->link_settings)
                                                         : text_of("");
    int64_t api = hash_text(text_of(call->context->gl.name), RECORD_link_recipe);
    program->recipe = hash_text(settings, hash_text(list, api));
    if (record_is_new(program->recipe))
        RECORD_NOW(link_recipe, program->recipe, program->hash, call->context->id, list, settings);
}

static bool is_linked(const struct queries *gl, const struct program *program)
{
    GLint linked = GL_FALSE;
    if (gl->IsProgram(program->name))
        gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    return linked;
}

static void record_draw(struct context *context, const struct queries *gl, bool compute)
{
    const struct programs_in_use *programs = &context->programs;
    uint8_t links[PIPELINE_STAGES * VARINT_MAX], *end = links;
    struct buffer settings = {};
    for (int i = 0; i < programs->count; i++)
        if (!programs->active[i]->recipe || !is_linked(gl, programs->active[i]))
            return;
    buffer_printf(&settings, "pipeline %d\n", !programs->bound);
    for (int i = 0; i < programs->count; i++) {
        end = varint_put(end, programs->active[i]->recipe);
        capture_textures(gl, programs->active[i]->name, i, &settings);
    }
    if (!compute) {
        capture_target(gl, &settings);
        capture_fixed_state(gl, &settings);
        capture_vertices(gl, &settings);
    }
    struct text list = {(const char *)links, end - links};
    int64_t id = hash_text(buffer_text(&settings), hash_text(list, RECORD_draw_recipe));
    if (!settings.failed && record_is_new(id)) {
        programs->active[0]->recipes_drawn++;
        RECORD_NOW(draw_recipe, id, list, buffer_text(&settings));
    }
    buffer_finish(&settings);
}

/*
 * The shadow state does not hold all that a driver may compile in, such as vertex formats. So slow
 * draws are captured too, and as many others as fit in 2% of the time.
 */
APART static void note_use(struct call *call, bool compute)
{
    struct context *context = call->context;
    struct programs_in_use *programs = &context->programs;
    if (!process.options.shader_sources || !programs->count || call->skip)
        return;
    bool likely_new = call->class == CLASS_FIRST_USE || call->duration_ns >= MILLISECOND;
    if (!likely_new && (context->gl.threaded || call->start_ns < programs->next_recipe_ns))
        return;
    const struct queries *gl = queries_of(context);
    if (!gl || !programs->active[0]->recipe)
        return;
    if (programs->active[0]->recipes_drawn >= MOST_DRAWS_OF_A_PROGRAM) {
        record_limit("500 draw states of one program, for `gputrace warm`");
        return;
    }
    int64_t from_ns = call_begin_wait(call->thread);
    record_draw(context, gl, compute);
    call_charge(call->thread, CLASS_OWN, from_ns);
    programs->next_recipe_ns = from_ns + SPACING_PER_COST * MIN(clock_now() - from_ns, MILLISECOND);
}

/* After glBegin, or a list that may hold one, a query would be an error. */
void recipe_note_draw(struct call *call)
{
    if (process.options.shader_sources && strstr(call_name(call).data, "Draw"))
        note_use(call, false);
}

void recipe_note_dispatch(struct call *call)
{
    note_use(call, true);
}
