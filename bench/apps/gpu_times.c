/*
 * Usage: gpu_times WORK_MS DRAWS finish|queue|sleep|spread|flush
 * Draws 80 frames off screen, each with about WORK_MS of shading in DRAWS draws. First it prints
 * what that work really takes: from an idle GPU to the end of a glFinish.
 *   finish  waits for each frame          queue   runs ahead of the GPU
 *   sleep   sleeps after drawing          spread  computes between the draws
 *   flush   as spread, and flushes after each quarter
 */
#include "bench/apps/median.h"
#include "tests/apps/lib/app.h"

#include <math.h>

enum { FRAMES = 80, TRIALS = 9, SIDE = 1024, IDLE_MS = 16 };

static const char fragment[] =
    "uniform int steps; out vec4 color;\n"
    "void main() {\n"
    "    float sum = 0.0;\n"
    "    for (int i = 0; i < steps; i++) sum += sin(sum + gl_FragCoord.x * float(i));\n"
    "    color = vec4(sum);\n"
    "}\n";

static long draws;

static void open_target(void)
{
    GLuint framebuffer, color;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &color);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA16F, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glEnable(GL_BLEND); /* so that no draw hides another */
    glBlendFunc(GL_ONE, GL_ONE);
}

/* The draws share the target's pixels between them. */
static void set_work(double steps)
{
    int side = (int)(SIDE * sqrt(fmin(steps, 1) / (double)draws)) + 1;
    glViewport(0, 0, side, side);
    glUniform1i(0, (int)ceil(steps));
}

static void draw_frame(double between_ms, bool flushes)
{
    for (long draw = 1; draw <= draws; draw++) {
        app_draw();
        if (between_ms)
            spin_ms(between_ms);
        if (flushes && draw * 4 % draws == 0)
            glFlush();
    }
}

static double finished_ms(void)
{
    double times[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++) {
        glFinish();
        double began_ms = now_ms();
        draw_frame(0, false);
        glFinish();
        times[trial] = now_ms() - began_ms;
    }
    return median(times, TRIALS);
}

int main(int count, char **arguments)
{
    CHECK(count == 4);
    double work_ms = strtod(arguments[1], nullptr), steps = 0.01;
    draws = strtol(arguments[2], nullptr, 10);
    const char *way = arguments[3];
    struct app app = app_open("glx-core");
    app_use_fragment(fragment);
    open_target();
    for (set_work(steps); finished_ms() < work_ms;)
        set_work(steps *= 1.5);
    printf("%.3f\n", finished_ms());
    bool flushes = !strcmp(way, "flush"), spreads = flushes || !strcmp(way, "spread");
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_frame(spreads ? IDLE_MS / (double)draws : 0, flushes);
        if (!strcmp(way, "sleep"))
            sleep_ms(IDLE_MS);
        if (!strcmp(way, "finish"))
            glFinish();
        app_swap(&app);
    }
    app_close(&app);
    return 0;
}
