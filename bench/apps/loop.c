/*
 * Usage: loop DRAWS WARM_UP_MS MEASURE_MS [switch]
 * Swaps a 64×64 window, with one uniform for each draw, and prints its figures as JSON. `switch`
 * also changes program, texture and blending for each draw. With $PLAYER it takes turns instead,
 * until it is killed.
 */
#include "bench/apps/median.h"
#include "bench/apps/turns.h"
#include "tests/apps/lib/app.h"

enum { MOST_BATCHES = 4096, BATCH_US = 10000 };

static const char vertex[] = "uniform float shift;\n"
                             "void main() {\n"
                             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                             "    gl_Position = vec4(corner * 0.04 + shift, 0.0, 1.0);\n"
                             "}\n";
static const char *const fragments[] = {
    "uniform sampler2D picture; out vec4 color; void main() { color = texture(picture, vec2(0)); }",
    "uniform sampler2D picture; out vec4 color; void main() { color = texture(picture, vec2(1)); "
    "}"};

static struct app app;
static GLuint programs[2], textures[2];
static long draws;
static bool switches;

static double read_us(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void set_up(void)
{
    app = app_open("glx-core");
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenTextures(2, textures);
    for (int i = 0; i < 2; i++) {
        glUseProgram(programs[i] = app_program(vertex, fragments[i]));
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
    }
}

static void draw_frame(void)
{
    glClear(GL_COLOR_BUFFER_BIT);
    for (long i = 0; i < draws; i++) {
        if (switches) {
            glUseProgram(programs[i & 1]);
            glBindTexture(GL_TEXTURE_2D, textures[i & 1]);
            (i & 2 ? glEnable : glDisable)(GL_BLEND);
        }
        glUniform1f(0, (float)(i % 16) / 20);
        app_draw();
    }
    app_swap(&app);
}

struct batch {
    double frames, mean_us;
};

static struct batch run_for(double duration_us)
{
    struct batch batch = {};
    double began_us = read_us(CLOCK_MONOTONIC), now_us;
    do {
        draw_frame();
        now_us = read_us(CLOCK_MONOTONIC);
        batch.frames++;
    } while (now_us - began_us < duration_us);
    batch.mean_us = (now_us - began_us) / batch.frames;
    return batch;
}

static double peak_memory_mb(void)
{
    char line[256];
    double kb = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (!strncmp(line, "VmHWM:", strlen("VmHWM:")))
            kb = strtod(line + strlen("VmHWM:"), nullptr);
    if (status)
        fclose(status);
    return kb * 1024 / 1e6;
}

int main(int count, char **arguments)
{
    static double means[MOST_BATCHES];
    if (count < 4)
        return 2;
    draws = strtol(arguments[1], nullptr, 10);
    switches = count > 4 && !strcmp(arguments[4], "switch");
    set_up();
    if (getenv("PLAYER"))
        for (;; turns_frame_ended())
            draw_frame();
    double all_frames = run_for(strtod(arguments[2], nullptr) * 1e3).frames, frames = 0;
    double end_us = read_us(CLOCK_MONOTONIC) + strtod(arguments[3], nullptr) * 1e3;
    double cpu_us = read_us(CLOCK_PROCESS_CPUTIME_ID);
    int batches = 0;
    do {
        struct batch batch = run_for(end_us > read_us(CLOCK_MONOTONIC) ? BATCH_US : 0);
        frames += batch.frames;
        means[batches] = batch.mean_us;
    } while (++batches < MOST_BATCHES && read_us(CLOCK_MONOTONIC) < end_us);
    printf("{\"frames\": %.0f, \"frame_us\": %.3f, \"cpu_us\": %.3f, \"memory_mb\": %.2f}\n",
           all_frames + frames, median(means, batches),
           (read_us(CLOCK_PROCESS_CPUTIME_ID) - cpu_us) / frames, peak_memory_mb());
    return 0;
}
