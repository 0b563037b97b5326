#include "analyzer/warm/replay.h"

enum { LOG_BYTES = 512, MOST_SHADERS = 32 };

static GLbitfield stage_bit(int64_t stage)
{
    switch (stage) {
    case GL_VERTEX_SHADER:
        return GL_VERTEX_SHADER_BIT;
    case GL_GEOMETRY_SHADER:
        return GL_GEOMETRY_SHADER_BIT;
    case GL_TESS_CONTROL_SHADER:
        return GL_TESS_CONTROL_SHADER_BIT;
    case GL_TESS_EVALUATION_SHADER:
        return GL_TESS_EVALUATION_SHADER_BIT;
    case GL_COMPUTE_SHADER:
        return GL_COMPUTE_SHADER_BIT;
    default:
        return GL_FRAGMENT_SHADER_BIT;
    }
}

static bool succeeded(GLuint name, bool is_program, GError **error)
{
    GLint status = GL_FALSE;
    char log[LOG_BYTES] = "";
    (is_program ? gl.GetProgramiv
                : gl.GetShaderiv)(name, is_program ? GL_LINK_STATUS : GL_COMPILE_STATUS, &status);
    if (status)
        return true;
    (is_program ? gl.GetProgramInfoLog : gl.GetShaderInfoLog)(name, sizeof log, nullptr, log);
    return error_set(error, "it does not %s here: %.*s", is_program ? "link" : "compile",
                     (int)strcspn(log, "\n"), log);
}

static bool attach(struct linked *program, const struct record_source *source, GError **error)
{
    if (!source || !source->text.size)
        return error_set(error, source ? "a shader came as a binary or SPIR-V"
                                       : "the trace has lost one of its sources");
    GLuint shader = gl.CreateShader((GLenum)source->stage);
    gl.ShaderSource(shader, 1, &source->text.data, &(GLint){(GLint)source->text.size});
    gl.CompileShader(shader);
    gl.AttachShader(program->name, shader);
    program->stages |= stage_bit(source->stage);
    bool compiled = succeeded(shader, false, error);
    gl.DeleteShader(shader);
    return compiled;
}

static void apply_link_setting(GLuint program, const struct setting_line *line)
{
    g_autofree char *names = g_strndup(line->names.size ? line->names.data : "", line->names.size);
    const int *values = line->values;
    if (text_is(line->word, "attribute")) {
        gl.BindAttribLocation(program, values[0], names);
    } else if (text_is(line->word, "output") && values[1]) {
        gl.BindFragDataLocationIndexed(program, values[0], values[1], names);
    } else if (text_is(line->word, "output")) {
        gl.BindFragDataLocation(program, values[0], names);
    } else if (text_is(line->word, "separable")) {
        gl.ProgramParameteri(program, GL_PROGRAM_SEPARABLE, values[0]);
    } else if (text_is(line->word, "varyings")) {
        g_auto(GStrv) list = g_strsplit(names, " ", 0);
        gl.TransformFeedbackVaryings(program, (GLsizei)g_strv_length(list),
                                     (const char *const *)list, values[0]);
    }
}

struct linked replay_link(const struct trace *trace, const struct record_link_recipe *recipe,
                          GError **error)
{
    struct linked program = {gl.CreateProgram(), 0};
    struct cursor sources = cursor_over(recipe->sources);
    bool compiled = true;
    for (int i = 0; compiled && i < MOST_SHADERS && cursor_has_more(&sources); i++)
        compiled =
            attach(&program, DEFINITION(trace, source, (int64_t)cursor_varint(&sources)), error);
    struct setting_line line;
    for (struct text rest = recipe->settings; setting_next(&rest, &line);)
        apply_link_setting(program.name, &line);
    if (compiled)
        gl.LinkProgram(program.name);
    if (compiled && succeeded(program.name, true, error))
        return program;
    gl.DeleteProgram(program.name);
    return (struct linked){};
}

/* Returns the pipeline, if the app used one. */
static GLuint use_programs(const struct drawing *drawing)
{
    struct setting_line line;
    GLuint pipeline = 0;
    if (!setting_find(drawing->settings, "pipeline", &line) || !line.values[0]) {
        gl.UseProgram(drawing->programs[0].name);
        return 0;
    }
    gl.GenProgramPipelines(1, &pipeline);
    gl.BindProgramPipeline(pipeline);
    for (int i = 0; i < drawing->program_count; i++)
        gl.UseProgramStages(pipeline, drawing->programs[i].stages, drawing->programs[i].name);
    return pipeline;
}

static GLenum primitive_for(const struct drawing *drawing)
{
    GLint mode = GL_TRIANGLES;
    for (int i = 0; i < drawing->program_count; i++) {
        const struct linked *program = &drawing->programs[i];
        if (program->stages & GL_TESS_EVALUATION_SHADER_BIT)
            return GL_PATCHES;
        if (program->stages & GL_GEOMETRY_SHADER_BIT)
            gl.GetProgramiv(program->name, GL_GEOMETRY_INPUT_TYPE, &mode);
    }
    return mode;
}

static GLenum draw(struct drawing *drawing)
{
    struct setting_line line;
    GLuint framebuffer = replay_target(drawing), query = 0;
    replay_textures(drawing);
    replay_fixed_state(drawing);
    if (setting_find(drawing->settings, "occlusion_query", &line)) {
        gl.GenQueries(1, &query);
        gl.BeginQuery(GL_ANY_SAMPLES_PASSED, query);
    }
    replay_vertices_and_draw(drawing, primitive_for(drawing));
    GLenum refusal = gl_take_error();
    if (query) {
        gl.EndQuery(GL_ANY_SAMPLES_PASSED);
        gl.DeleteQueries(1, &query);
    }
    gl.Finish();
    gl.DeleteFramebuffers(1, &framebuffer);
    return refusal;
}

static GLenum dispatch(struct drawing *drawing)
{
    replay_textures(drawing);
    gl_take_error();
    gl.DispatchCompute(1, 1, 1);
    gl.Finish();
    return gl_take_error();
}

bool replay_draw(struct drawing *drawing, GError **error)
{
    g_autoptr(GArray) textures = drawing->textures = g_array_new(false, false, sizeof(GLuint));
    g_autoptr(GArray) renderbuffers = drawing->renderbuffers =
        g_array_new(false, false, sizeof(GLuint));
    GLuint pipeline = use_programs(drawing);
    GLenum refusal =
        drawing->programs[0].stages & GL_COMPUTE_SHADER_BIT ? dispatch(drawing) : draw(drawing);
    gl.UseProgram(0);
    if (pipeline)
        gl.DeleteProgramPipelines(1, &pipeline);
    gl.DeleteTextures((GLsizei)textures->len, (GLuint *)textures->data);
    gl.DeleteRenderbuffers((GLsizei)renderbuffers->len, (GLuint *)renderbuffers->data);
    return !refusal ||
           error_set(error, "the driver refused to draw with one of its states (GL error 0x%x)",
                     refusal);
}
