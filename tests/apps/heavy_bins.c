/*
 * Draws frames whose passes fill about 18 MB of llvmpipe's bins, then some that need next to none.
 * Prints how many KiB the heap has grown by.
 */
#include "tests/apps/lib/app.h"

#include <malloc.h>

enum { PASSES = 24, DRAWS = 60 };

static void draw_frames(const struct app *app, int frames, bool fill_bins)
{
    for (int frame = 0; frame < frames; frame++) {
        for (int draw = 0; draw < PASSES * DRAWS; draw++) {
            if (draw % DRAWS == 0)
                glClear(GL_STENCIL_BUFFER_BIT);
            /* Each change copies the whole array. */
            if (fill_bins)
                glUniform4f(0, (float)draw, 0, 0, 0);
            app_draw();
        }
        app_swap(app);
    }
}

int main(void)
{
    struct app app = app_open("glx-core");
    app_use_fragment("uniform vec4 values[512]; out vec4 color;"
                     "void main() { color = values[int(gl_FragCoord.x)]; }");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_frames(&app, 2, false);
    long before = (long)mallinfo2().uordblks;
    draw_frames(&app, 31, true);
    draw_frames(&app, 8, false);
    printf("%ld\n", ((long)mallinfo2().uordblks - before) / 1024);
}
