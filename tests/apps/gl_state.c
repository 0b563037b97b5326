/* gl_state CASE KIND: holds some GL state across 10 swaps, and prints what it can observe. */
#include "tests/apps/lib/app.h"

#include <glob.h>

enum { FRAMES = 10 };
static struct app app;

static void frames(void)
{
    app_frames(&app, FRAMES, 1);
}

static void own_queries(void)
{
    GLuint queries[2], samples = 0, available = 0;
    GLint active = 0;
    glGenQueries(2, queries);
    glBeginQuery(GL_TIME_ELAPSED, queries[0]);
    glBeginQuery(app.gles ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED, queries[1]);
    frames();
    glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &active);
    CHECK((GLuint)active == queries[0]);
    glEndQuery(GL_TIME_ELAPSED);
    glEndQuery(app.gles ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED);
    glFinish();
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT_AVAILABLE, &available);
    glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT, &samples);
    printf("available %u, samples %u\n", available, samples);
}

/* Compatibility contexts let an app pick query names without generating them. */
static void invented_query_names(void)
{
    enum { NAMES = 80 };
    frames();
    for (GLuint name = 1; name <= NAMES; name++) {
        printf("%d", glIsQuery(name));
        glBeginQuery(GL_SAMPLES_PASSED, name);
        app_frames(&app, 1, 1);
        glEndQuery(GL_SAMPLES_PASSED);
    }
    for (GLuint name = 1; name <= NAMES; name++) {
        GLuint samples = 0;
        glGetQueryObjectuiv(name, GL_QUERY_RESULT, &samples);
        printf(" %u", samples);
    }
    for (GLuint name = 1; name <= 4 * NAMES; name++)
        glDeleteQueries(1, &name);
    frames();
}

static void query_buffer(void)
{
    GLuint buffer, words[16] = {};
    GLint bound = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    glBufferData(GL_QUERY_BUFFER, sizeof words, words, GL_DYNAMIC_READ);
    frames();
    glGetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
    CHECK((GLuint)bound == buffer);
    glGetBufferSubData(GL_QUERY_BUFFER, 0, sizeof words, words);
    for (int i = 0; i < 16; i++)
        CHECK(words[i] == 0);
}

static void immediate_triangle(void)
{
    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1);
    glVertex2f(3, -1);
    glCallList(2);
    glEnd();
}

static void display_list(void)
{
    glUseProgram(0);
    glNewList(2, GL_COMPILE);
    glVertex2f(-1, 3);
    glEndList();
    glNewList(1, GL_COMPILE);
    for (int frame = 0; frame < FRAMES; frame++) {
        immediate_triangle();
        app_swap(&app);
    }
    glEndList();
    for (int frame = 0; frame < FRAMES; frame++) {
        glCallList(1);
        immediate_triangle();
        app_swap(&app);
    }
    glCallList(1);
}

static void swap_inside_begin(void)
{
    frames();
    glBegin(GL_POINTS);
    app_swap(&app);
    glEnd();
    frames();
}

static void pending_error(void)
{
    glEnable(0xdead);
    frames();
}

static void print_message(GLenum source, GLenum type, GLuint, GLenum severity, GLsizei,
                          const GLchar *message, const void *)
{
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER)
        printf("%#x %#x %s\n", type, severity, message);
}

static void debug_callback(void)
{
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageCallback(print_message, nullptr);
    frames();
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 1, -1, "group");
    glUseProgram(12345);
    glLinkProgram(12345);
    glBindFramebuffer(0xdead, 1);
    glPopDebugGroup();
    glPopDebugGroup();
    frames();
}

static void thread_names(void)
{
    glob_t names;
    char name[32];
    CHECK(!glob("/proc/self/task/*/comm", 0, nullptr, &names));
    for (size_t i = 0; i < names.gl_pathc; i++) {
        FILE *file = fopen(names.gl_pathv[i], "r");
        CHECK(file && fgets(name, sizeof name, file) && fputs(name, stdout) >= 0 && !fclose(file));
    }
    globfree(&names);
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {
        CASE(own_queries),    CASE(invented_query_names), CASE(query_buffer),
        CASE(display_list),   CASE(swap_inside_begin),    CASE(pending_error),
        CASE(debug_callback), CASE(thread_names),         {0}};
    GLuint pixel = 0;
    CHECK(argc > 2);
    app = app_open(argv[2]);
    app_use_fragment(app_orange_fragment);
    run_case(cases, argc, argv);
    printf("\nerror %#x\n", glGetError());
    app_draw();
    glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    printf("pixel %#x, error %#x\n", pixel, glGetError());
    app_close(&app);
    return 0;
}
