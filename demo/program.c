#include "demo/program.h"

#include "demo/annotate.h"
#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/texture.h"
#include "demo/view.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The caller frees the result.
static char *format_preamble(const struct program_recipe *recipe)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        err(EXIT_FAILURE, "cannot build program '%s'", recipe->name);
    fprintf(stream, "#version 330 core\n#define SHADER_NAME %s\n", recipe->name);
    for (const char *word = recipe->keywords; word && *word; word += strspn(word, " ")) {
        fputs("#define ", stream);
        for (; *word && *word != ' '; word++)
            fputc(*word == '=' ? ' ' : *word, stream);
        fputc('\n', stream);
    }
    fclose(stream);
    return text;
}

// Shaders and programs report their status through functions of the same types.
static void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                    PFNGLGETSHADERINFOLOGPROC get_log, const char *preamble)
{
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded)
        return;
    char log[2048] = "";
    get_log(object, sizeof log, nullptr, log);
    errx(EXIT_FAILURE, "the driver rejected the program that begins:\n%s%s", preamble, log);
}

static void attach_stage(GLuint program, GLenum stage, const char *preamble, const char *body)
{
    const char *parts[] = {preamble, glsl_common_any, body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, nullptr);
    glCompileShader(shader);
    counts_add(COUNTS_COMPILES);
    require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, preamble);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_link(const struct program_recipe *recipe)
{
    GLuint program = glCreateProgram();
    annotate_object(GL_PROGRAM, program, recipe->name);
    char *preamble = format_preamble(recipe);
    attach_stage(program, GL_VERTEX_SHADER, preamble, recipe->vertex);
    attach_stage(program, GL_FRAGMENT_SHADER, preamble, recipe->fragment);

    // Bindings are part of Mesa's cache key, even for an attribute that does not exist. So this
    // forces a miss while the sources stay the same from run to run.
    if (recipe->cache_salt)
        glBindAttribLocation(program, 0, recipe->cache_salt);
    glLinkProgram(program);
    counts_add(COUNTS_LINKS);
    require(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, preamble);
    free(preamble);
    return program;
}

GLuint program_create(const struct program_recipe *recipe)
{
    GLuint program = program_link(recipe);
    glUseProgram(program);
    for (int unit = 0; unit < TEXTURE_UNIT_SCRATCH; unit++) {
        GLint location = glGetUniformLocation(program, texture_sampler_name(unit));
        if (location >= 0)
            glUniform1i(location, unit);
    }
    GLuint block = glGetUniformBlockIndex(program, "View");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program, block, VIEW_BINDING);
    return program;
}
