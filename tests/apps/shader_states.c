/* usage: shader_states KIND. Draws in many states that a driver compiles into its programs. */
#include "tests/apps/lib/app.h"

#include <stddef.h>

enum { SIDE = 20, LAST_UNIT = 9 };

static struct app app;

static GLuint shader(GLenum stage, const char *body)
{
    const char *parts[] = {"#version 320 es\nprecision highp float;\n", body};
    GLuint name = glCreateShader(stage);
    glShaderSource(name, 2, parts, nullptr);
    glCompileShader(name);
    return name;
}

static GLuint program_of(const char *vertex, const char *fragment)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader(GL_FRAGMENT_SHADER, fragment));
    glAttachShader(program, shader(GL_VERTEX_SHADER, vertex));
    return program;
}

static void link_and_use(GLuint program)
{
    glLinkProgram(program);
    glUseProgram(program);
}

/* The tracer must leave no error, and the active unit as it was. */
static void draw(GLenum mode)
{
    GLint unit;
    glActiveTexture(GL_TEXTURE0 + LAST_UNIT);
    glDrawArraysInstanced(mode, 0, 3, 2);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &unit);
    CHECK(unit == GL_TEXTURE0 + LAST_UNIT);
    CHECK(glGetError() == GL_NO_ERROR);
}

static GLuint texture_on(GLuint unit, GLenum target, GLenum format, GLsizei levels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    if (target == GL_TEXTURE_3D)
        glTexStorage3D(target, levels, format, 16, 16, 16);
    else
        glTexStorage2D(target, levels, format, SIDE, SIDE);
    return texture;
}

static void vertex_formats(void)
{
    GLuint buffer,
        program = program_of("in vec2 place; in ivec2 bone; in vec4 shade; out vec4 v;"
                             "void main() { v = shade; gl_Position = vec4(place, bone); }",
                             "in vec4 v; out vec4 color; void main() { color = v; }");
    glBindAttribLocation(program, 1, "place");
    glBindAttribLocation(program, 5, "bone");
    glBindAttribLocation(program, 3, "place");
    glBindAttribLocation(program, 2, "shade");
    glTransformFeedbackVaryings(program, 2, (const char *[]){"v", "gl_Position"},
                                GL_INTERLEAVED_ATTRIBS);
    link_and_use(program);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 8192, (char[8192]){}, GL_STATIC_DRAW);
    glVertexAttribPointer(3, 2, GL_HALF_FLOAT, false, 8, (void *)64);
    glVertexAttribIPointer(5, 2, GL_SHORT, 8, (void *)68);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, true, 0, (void *)4096);
    glVertexAttribDivisor(2, 1);
    for (GLuint *index = (GLuint[]){2, 3, 5, 0}; *index; index++)
        glEnableVertexAttribArray(*index);
    draw(GL_TRIANGLES);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
    glColorMask(true, true, false, true);
    draw(GL_TRIANGLES);
}

static void samplers_and_targets(void)
{
    GLuint sampler, framebuffer, depth;
    GLuint program = program_of(
        app_cover_vertex,
        "uniform sampler2D maps[2]; uniform samplerCube sky; uniform highp sampler2DShadow shadow;"
        "layout(binding = 6) uniform highp sampler3D fog;"
        "layout(location = 0) out vec4 first; layout(location = 1) out vec4 second;"
        "void main() { vec3 p = gl_FragCoord.xyz; first = texture(sky, p) + texture(fog, p);"
        "second = texture(maps[0], p.xy) * texture(maps[1], p.xy) * texture(shadow, p); }");
    link_and_use(program);
    glUniform1iv(glGetUniformLocation(program, "maps"), 2, (GLint[]){4, 1});
    glUniform1i(glGetUniformLocation(program, "sky"), 2);
    glUniform1i(glGetUniformLocation(program, "shadow"), 3);
    texture_on(4, GL_TEXTURE_2D, GL_SRGB8_ALPHA8, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_ONE);
    texture_on(2, GL_TEXTURE_CUBE_MAP, GL_R8, 1);
    texture_on(6, GL_TEXTURE_3D, GL_RG16F, 3);
    texture_on(3, GL_TEXTURE_2D, GL_DEPTH_COMPONENT16, 1);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindSampler(3, sampler);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++)
        glFramebufferTexture2D(
            GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D,
            texture_on(LAST_UNIT, GL_TEXTURE_2D, i ? GL_RGB10_A2 : GL_RGBA16F, 1), 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH32F_STENCIL8, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth);
    glDisablei(GL_BLEND, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_ZERO);
    draw(GL_TRIANGLES);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static void geometry_in_a_pipeline(void)
{
    GLuint pipeline, query, front = glCreateProgram(), back = glCreateProgram();
    glAttachShader(front, shader(GL_VERTEX_SHADER, app_cover_vertex));
    glAttachShader(front,
                   shader(GL_GEOMETRY_SHADER,
                          "layout(points) in; layout(triangle_strip, max_vertices = 3) out;"
                          "void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }"));
    glAttachShader(back, shader(GL_FRAGMENT_SHADER, app_orange_fragment));
    for (GLuint *program = (GLuint[]){front, back, 0}; *program; program++) {
        glProgramParameteri(*program, GL_PROGRAM_SEPARABLE, true);
        glLinkProgram(*program);
    }
    glUseProgram(0);
    glGenProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT | GL_GEOMETRY_SHADER_BIT, front);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, back);
    glBindProgramPipeline(pipeline);
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    draw(GL_POINTS);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

static void compute(void)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader(GL_COMPUTE_SHADER,
                                   "layout(local_size_x = 1) in;"
                                   "layout(binding = 1, r32f) writeonly uniform highp image2D heat;"
                                   "void main() { imageStore(heat, ivec2(0), vec4(1)); }"));
    link_and_use(program);
    glBindImageTexture(1, texture_on(0, GL_TEXTURE_2D, GL_R32F, 1), 0, false, 0, GL_WRITE_ONLY,
                       GL_R32F);
    glDispatchCompute(1, 1, 1);
}

int main(int argc, char **argv)
{
    GLuint vertex_array;
    CHECK(argc == 2);
    app = app_open(argv[1]);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    vertex_formats();
    samplers_and_targets();
    geometry_in_a_pipeline();
    compute();
    app_swap(&app);
    CHECK(glGetError() == GL_NO_ERROR);
    app_close(&app);
    return 0;
}
