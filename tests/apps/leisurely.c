/* Two frames of 60 draws, with time for the rasterisers to catch up after each. */
#include "tests/apps/lib/app.h"

int main(void)
{
    struct app app = app_open("glx-core");
    app_use_fragment(app_orange_fragment);
    for (int frame = 0; frame < 2; frame++) {
        for (int draw = 0; draw < 60; draw++) {
            app_draw();
            sleep_ms(0.2 * (draw % 20));
        }
        app_swap(&app);
    }
    return 0;
}
