/* usage: shader_routes ROUTE. Builds programs in one of the ways that GL has. */
#include "tests/apps/lib/app.h"

#include <pthread.h>
#include <string.h>

#define VERSION "#version 330 core\n"

static const char vertex[] = VERSION "void main() { gl_Position = vec4(gl_VertexID); }";
static const char tinted[] = VERSION "uniform vec4 tint; /* uniform vec4 old;\n#define OLD */\n"
                                     "out vec4 color; void main() { color = tint; }";
static struct app app;

static GLuint compile_unchecked(GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    return shader;
}

static GLuint link_unchecked(const char *fragment)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, compile_unchecked(GL_VERTEX_SHADER, vertex));
    glAttachShader(program, compile_unchecked(GL_FRAGMENT_SHADER, fragment));
    glLinkProgram(program);
    return program;
}

static void draw_with(GLuint program)
{
    glUseProgram(program);
    app_frames(&app, 2, 1);
}

static void objects(void)
{
    const char *source = "uniform vec4 ancient; void main() { gl_FragColor = ancient; }";
    GLhandleARB shader = glCreateShaderObjectARB(GL_FRAGMENT_SHADER_ARB);
    GLhandleARB program = glCreateProgramObjectARB();
    GLint linked;
    glShaderSourceARB(shader, 1, &source, nullptr);
    glCompileShaderARB(shader);
    glAttachObjectARB(program, shader);
    glLinkProgramARB(program);
    glGetObjectParameterivARB(program, GL_OBJECT_LINK_STATUS_ARB, &linked);
    CHECK(linked);
    glUseProgramObjectARB(program);
    glDeleteObjectARB(program);
    glBegin(GL_POINTS);
    glVertex2i(0, 0);
    glEnd();
    glEnable(GL_BLEND);
    app_frames(&app, 2, 1);
}

static void assembly(void)
{
    const char *sources[] = {"!!ARBfp1.0\nNOT code;\nEND",
                             "!!ARBfp1.0\nMOV result.color, fragment.color;\nEND"};
    for (GLuint i = 0; i < 2; i++) {
        glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, i + 1);
        glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                           (GLsizei)strlen(sources[i]), sources[i]);
        CHECK(glGetError() == (i ? GL_NO_ERROR : GL_INVALID_OPERATION));
    }
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    app_frames(&app, 2, 1);
}

static void pipeline(void)
{
    GLuint name;
    glGenProgramPipelines(1, &name);
    glUseProgramStages(name, GL_VERTEX_SHADER_BIT,
                       glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &(const char *){vertex}));
    glUseProgramStages(name, GL_FRAGMENT_SHADER_BIT,
                       glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &(const char *){tinted}));
    glBindProgramPipeline(name);
    app_frames(&app, 2, 1);
}

static void binary(void)
{
    static char bytes[1 << 20];
    GLsizei size;
    GLenum format;
    GLint loaded;
    glGetProgramBinary(link_unchecked(tinted), sizeof bytes, &size, &format, bytes);
    for (int damaged = 1; damaged >= 0; damaged--) {
        GLuint program = glCreateProgram();
        bytes[size / 2] ^= 1;
        glProgramBinary(program, format, bytes, size);
        glGetProgramiv(program, GL_LINK_STATUS, &loaded);
        CHECK(loaded != damaged);
        if (loaded)
            draw_with(program);
    }
}

static void spirv(void)
{
    /* A compute shader whose main returns at once. */
    static const GLuint words[] = {
        0x07230203, 0x00010000, 0, 5,          0,         0x00020011, 1,          0x0003000e, 0, 1,
        0x0005000f, 5,          1, 0x6e69616d, 0,         0x00060010, 1,          17,         1, 1,
        1,          0x00020013, 2, 0x00030021, 3,         2,          0x00050036, 2,          1, 0,
        3,          0x000200f8, 4, 0x000100fd, 0x00010038};
    GLuint shader = glCreateShader(GL_COMPUTE_SHADER), program = glCreateProgram();
    glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, words, sizeof words);
    ((PFNGLSPECIALIZESHADERPROC)glXGetProcAddress((const GLubyte *)"glSpecializeShaderARB"))(
        shader, "main", 0, nullptr, nullptr);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
}

static void parallel(void)
{
    GLuint program = link_unchecked(tinted);
    for (GLint ready = 0; !ready; app_swap(&app))
        glGetProgramiv(program, GL_COMPLETION_STATUS_KHR, &ready);
    draw_with(program);
    link_unchecked(VERSION "void main() {}");
}

/* The app reads a log and a location, but never a status. */
static void failures(void)
{
    char log[64];
    GLuint shader = compile_unchecked(GL_FRAGMENT_SHADER, VERSION
                                      "#define SHADER_NAME broken\nvoid main() { missing(); }");
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    GLuint working = link_unchecked(tinted);
    GLuint unlinkable = link_unchecked(VERSION "void absent(); void main() { absent(); }");
    glGetUniformLocation(unlinkable, "tint");
    CHECK(glGetError() == GL_INVALID_OPERATION);
    glUseProgram(working);
    draw_with(unlinkable);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

static void *load(void *program)
{
    pthread_setname_np(pthread_self(), "loader");
    struct app sharing = app_with_new_context(&app, true);
    app_make_current(&sharing);
    *(GLuint *)program = link_unchecked(tinted);
    glFinish();
    app_release_current(&sharing);
    return nullptr;
}

static void loader(void)
{
    GLuint program;
    pthread_t thread;
    CHECK(pthread_create(&thread, nullptr, load, &program) == 0);
    pthread_join(thread, nullptr);
    draw_with(program);
}

/* Between two small programs, one with a source of 3 MiB. */
static void huge(void)
{
    static char source[3 << 20];
    memset(source, '\n', sizeof source - 1);
    memcpy(source, tinted, sizeof tinted - 1);
    draw_with(link_unchecked(VERSION "void main() {}"));
    draw_with(link_unchecked(source));
    draw_with(link_unchecked(VERSION "void main() { discard; }"));
}

static void built_in_arrays(void)
{
    static const GLfloat zeros[3][8];
    GLuint program = glCreateProgram();
    glAttachShader(program, compile_unchecked(GL_VERTEX_SHADER,
                                              "void main() { gl_FrontColor = gl_Color;"
                                              "gl_Position = gl_Vertex + gl_MultiTexCoord1; }"));
    glAttachShader(
        program, compile_unchecked(GL_FRAGMENT_SHADER, "void main() { gl_FragColor = gl_Color; }"));
    glLinkProgram(program);
    glVertexPointer(3, GL_FLOAT, sizeof *zeros, zeros);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *zeros, *zeros + 3);
    glClientActiveTexture(GL_TEXTURE1);
    glTexCoordPointer(2, GL_SHORT, sizeof *zeros, *zeros + 4);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    draw_with(program);
    CHECK(glIsEnabled(GL_TEXTURE_COORD_ARRAY));
    app_close(&app);
    exit(0);
}

static void late(void)
{
    for (int frame = 0; frame < 100; frame++)
        app_swap(&app);
    glEnable(GL_BLEND);
    draw_with(link_unchecked(tinted));
}

int main(int argc, char **argv)
{
    static const struct test_case routes[] = {CASE(objects),  CASE(assembly),        CASE(pipeline),
                                              CASE(binary),   CASE(spirv),           CASE(parallel),
                                              CASE(failures), CASE(loader),          CASE(huge),
                                              CASE(late),     CASE(built_in_arrays), {0}};
    XInitThreads();
    app = app_open("glx-compat");
    app_swap(&app);
    run_case(routes, argc, argv);
    app_swap(&app);
    CHECK(glGetError() == GL_NO_ERROR);
    return 0;
}
