/* paces CASE: frame rates that are easy to get wrong. Prints its own count and rate as JSON. */
#include "tests/fake/app.h"

#include <locale.h>
#include <sched.h>
#include <sys/stat.h>

static struct fake_app app;
static long frames;

static void frame_of(double ms)
{
    spin_ms(ms);
    fake_frames(&app, 1);
    frames++;
}

static void alternating(void)
{
    while (frames < 200)
        frame_of(frames % 2 ? 4 : 1);
}

static void short_frames(void)
{
    while (frames < 4000)
        frame_of(0.1);
}

/* With shader_sources=1 this fills a trace quickly, since noise does not compress. */
static void frame_with_noise(size_t size)
{
    static char noise[1 << 20];
    static uint32_t state = 1;
    for (size_t i = 0; i < size; i++)
        noise[i] = (char)('!' + ((state = state * 1664525 + 1013904223) >> 26));
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &(const char *){noise}, &(GLint){(GLint)size});
    glCompileShader(shader);
    glDeleteShader(shader);
    frame_of(0);
}

/* It could not get to the end if a stalled disk held it up. */
static void outruns_the_disk(void)
{
    const char *megabytes = getenv("MEGABYTES");
    CHECK(megabytes);
    while (frames < 2 * strtol(megabytes, nullptr, 10))
        frame_with_noise(1 << 19);
    CHECK(unlink("stall") == 0);
}

static off_t trace_size(void)
{
    struct stat file;
    return stat("out/paces.gputrace", &file) == 0 ? file.st_size : 0;
}

/* Turns noisy once some frames are on disk, and goes on until the test makes the file ./stop. */
static void until_stopped(void)
{
    off_t size = 0;
    for (int writes = 0; access("stop", F_OK) != 0; sleep_ms(1)) {
        frame_with_noise(writes < 3 ? 0 : 4096);
        off_t now = trace_size();
        writes += now > size;
        size = now;
    }
}

/* Before GL, so that the shim starts its threads from a pinned one. */
static void pin_to_one_core(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    CHECK(sched_setaffinity(0, sizeof cores, &cores) == 0);
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {
        CASE(alternating), CASE(short_frames), CASE(outruns_the_disk), CASE(until_stopped), {0}};
    CHECK(setlocale(LC_ALL, ""));
    if (getenv("PINNED"))
        pin_to_one_core();
    app = fake_open();
    double start = now_ms();
    run_case(cases, argc, argv);
    printf("{\"frames\": %ld, \"fps\": %.0f}\n", frames, frames * 1000 / (now_ms() - start));
    return 0;
}
