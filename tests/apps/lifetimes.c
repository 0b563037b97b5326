/* lifetimes KIND keep|release: 12 windows, one after another, each with its own context. */
#include "tests/apps/lib/app.h"

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    struct app base = app_open(argv[1]);
    for (int i = 0; i < 12; i++) {
        struct app next = app_with_new_window(&base, APP_SIZE, APP_SIZE, "document");
        next = app_with_new_context(&next, i % 2);
        app_make_current(&next);
        for (int frame = 0; frame < 3; frame++) {
            glClear(GL_COLOR_BUFFER_BIT);
            app_swap(&next);
            sleep_ms(8);
        }
        if (strcmp(argv[2], "release") == 0) {
            app_destroy_context(&next);
            app_release_current(&next);
            app_destroy_window(&next);
        }
    }
    return 0;
}
