/*
 * marathon frames|programs|contexts|windows COUNT: repeats one thing. Prints, as JSON, its resident
 * memory after each tenth of the run. It pauses as a real app would, to let the writer keep up.
 */
#include "tests/fake/app.h"

static struct fake_app app;

static void one_frame(long index)
{
    fake_frames(&app, 1);
    if (index % 200 == 0)
        sleep_ms(1);
}

static void one_program(long index)
{
    char text[64];
    snprintf(text, sizeof text, "#define VARIANT %ld\nvoid main() {}\n", index);
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    GLint linked = 0;
    glShaderSource(shader, 1, &(const char *){text}, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glUseProgram(program);
    one_frame(index * 10);
    glUseProgram(0);
    glDeleteShader(shader);
    glDeleteProgram(program);
}

static void one_context(long index)
{
    EGLContext old = app.context;
    app.context = eglCreateContext(app.display, nullptr, nullptr, nullptr);
    eglMakeCurrent(app.display, app.surface, app.surface, app.context);
    eglDestroyContext(app.display, old);
    one_frame(index * 10);
}

static void one_window(long index)
{
    one_frame(index * 10);
    fake_close(&app);
    app = fake_open();
}

static long resident_kb(void)
{
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), nullptr, 10) * (getpagesize() / 1024);
}

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    void (*step)(long) = strcmp(argv[1], "programs") == 0   ? one_program
                         : strcmp(argv[1], "contexts") == 0 ? one_context
                         : strcmp(argv[1], "windows") == 0  ? one_window
                                                            : one_frame;
    long count = number_argument(argc, argv, 2, 0), done = 0;
    app = fake_open();
    for (int tenth = 1; tenth <= 10; tenth++) {
        while (done < count * tenth / 10)
            step(done++);
        printf("%c%ld", tenth == 1 ? '[' : ',', resident_kb());
    }
    puts("]");
    return 0;
}
