#include "tests/apps/lib/app.h"

const char app_cover_vertex[] =
    "void main() {\n"
    "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"
    "}\n";

const char app_orange_fragment[] = "out vec4 color;\n"
                                   "void main() { color = vec4(1, 0.5, 0, 1); }\n";

GLuint app_shader(GLenum stage, const char *source)
{
    bool gles = strstr((const char *)glGetString(GL_VERSION), "OpenGL ES");
    const char *parts[] = {gles ? "#version 300 es\nprecision highp float;\n" : "#version 330\n",
                           source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    return shader;
}

GLuint app_program(const char *vertex, const char *fragment)
{
    GLuint program = glCreateProgram();
    GLuint shaders[] = {app_shader(GL_VERTEX_SHADER, vertex),
                        app_shader(GL_FRAGMENT_SHADER, fragment)};
    GLint linked = 0;
    for (int i = 0; i < 2; i++)
        glAttachShader(program, shaders[i]);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    for (int i = 0; i < 2; i++) {
        if (!linked) {
            char log[1024] = "";
            glGetShaderInfoLog(shaders[i], sizeof log, nullptr, log);
            fputs(log, stderr);
        }
        glDeleteShader(shaders[i]);
    }
    CHECK(linked);
    return program;
}

GLuint app_use_fragment(const char *fragment)
{
    GLuint program = app_program(app_cover_vertex, fragment), vertex_array = 0;
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return program;
}

void app_draw(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void app_frames(const struct app *app, int frames, int draws)
{
    for (int frame = 0; frame < frames; frame++) {
        for (int draw = 0; draw < draws; draw++)
            app_draw();
        app_swap(app);
    }
}
