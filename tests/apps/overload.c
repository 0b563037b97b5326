/*
 * overload one|threads FRAMES: a cheap window titled "main", and one titled "preview" that takes
 * about 50 ms on llvmpipe. With threads, each has its own thread and context, and "main" is capped
 * at 100 FPS.
 */
#include "tests/apps/lib/app.h"

#include <pthread.h>
#include <stdatomic.h>

static const char costly_fragment[] =
    "out vec4 color;\n"
    "void main() {\n"
    "    float sum = 0.0;\n"
    "    for (int i = 0; i < 700; i++) sum += sin(gl_FragCoord.x * float(i) + sum);\n"
    "    color = vec4(sum);\n"
    "}\n";

static _Atomic bool done;

static void *draw_until_done(void *preview)
{
    app_make_current(preview);
    while (!done)
        app_frames(preview, 1, 1);
    app_release_current(preview);
    return nullptr;
}

static struct app open_panel(const struct app *base, const char *title, const char *fragment)
{
    struct app panel = app_with_new_window(base, 256, 256, title);
    panel = app_with_new_context(&panel, false);
    app_make_current(&panel);
    app_use_fragment(fragment);
    app_frames(&panel, 1, 1);
    app_release_current(&panel);
    return panel;
}

int main(int argc, char **argv)
{
    CHECK(argc > 2);
    bool threads = strcmp(argv[1], "threads") == 0;
    struct app base = app_open("glx-core");
    struct app first = open_panel(&base, "main", app_orange_fragment);
    struct app preview = open_panel(&base, "preview", costly_fragment);
    pthread_t thread;
    CHECK(!threads || !pthread_create(&thread, nullptr, draw_until_done, &preview));
    for (long frame = 1; frame < number_argument(argc, argv, 2, 0); frame++) {
        double due_ms = now_ms() + 10;
        app_make_current(&first);
        app_frames(&first, 1, 4);
        if (!threads) {
            app_make_current(&preview);
            app_frames(&preview, 1, 1);
        } else if (due_ms > now_ms() + 0.1) {
            sleep_ms(due_ms - now_ms() + 0.05);
        }
    }
    done = true;
    if (threads)
        pthread_join(thread, nullptr);
    return 0;
}
