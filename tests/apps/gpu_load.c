/*
 * gpu_load heavy|sleepy: 12 frames that end in glFinish, and that either shade a lot or draw one
 * pixel and sleep for 20 ms. Prints the median time from the first draw to the end of the finish.
 */
#include "tests/apps/lib/app.h"

enum { FRAMES = 12 };

static const char heavy_fragment[] =
    "out vec4 color;\n"
    "void main() {\n"
    "    float sum = 0.0;\n"
    "    for (int i = 0; i < 200; i++) sum += sin(sum + gl_FragCoord.x * float(i));\n"
    "    color = vec4(sum);\n"
    "}\n";

static int ascending(const void *left, const void *right)
{
    return *(const double *)left < *(const double *)right ? -1 : 1;
}

int main(int argc, char **argv)
{
    CHECK(argc > 1);
    bool heavy = strcmp(argv[1], "heavy") == 0;
    struct app app = app_open_sized("glx-core", 256, 256);
    double times[FRAMES];
    app_use_fragment(heavy ? heavy_fragment : app_orange_fragment);
    if (!heavy)
        glViewport(0, 0, 1, 1);
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = now_ms();
        app_draw();
        sleep_ms(heavy ? 0 : 20);
        glFinish();
        times[frame] = now_ms() - start;
        app_swap(&app);
    }
    qsort(times, FRAMES, sizeof *times, ascending);
    printf("%.3f\n", (times[FRAMES / 2 - 1] + times[FRAMES / 2]) / 2);
    app_close(&app);
    return 0;
}
