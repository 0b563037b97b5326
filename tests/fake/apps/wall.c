/*
 * wall one|threads FRAMES VERTICES...: a window for each VERTICES, which it draws in every frame.
 * With N/M it draws N in the first half of the run and M in the second. With threads, the others
 * run for as long as the first window does.
 */
#include "tests/fake/app.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_WINDOWS = 8 };

struct panel {
    struct fake_app app;
    long early, late;
    pthread_t thread;
};

static long frames;
static _Atomic long frame;

static void draw(const struct panel *panel)
{
    const struct fake_app *app = &panel->app;
    CHECK(eglMakeCurrent(app->display, app->surface, app->surface, app->context));
    glDrawArrays(GL_POINTS, 0, (GLsizei)(frame < frames / 2 ? panel->early : panel->late));
    CHECK(eglSwapBuffers(app->display, app->surface));
}

static void *draw_until_done(void *panel)
{
    while (frame < frames)
        draw(panel);
    return nullptr;
}

int main(int argc, char **argv)
{
    struct panel panels[MOST_WINDOWS];
    int count = argc - 3;
    CHECK(count > 0 && count <= MOST_WINDOWS);
    bool threads = strcmp(argv[1], "threads") == 0;
    frames = number_argument(argc, argv, 2, 0);
    for (int i = 0; i < count; i++) {
        char *rest;
        panels[i].early = strtol(argv[3 + i], &rest, 10);
        panels[i].late = *rest ? strtol(rest + 1, nullptr, 10) : panels[i].early;
        panels[i].app = fake_open();
        draw(&panels[i]); /* so that they are numbered in order */
    }
    CHECK(eglMakeCurrent(panels->app.display, nullptr, nullptr, nullptr));
    for (int i = 1; threads && i < count; i++)
        CHECK(!pthread_create(&panels[i].thread, nullptr, draw_until_done, &panels[i]));
    for (frame = 1; frame < frames; frame++)
        for (int i = 0; i < (threads ? 1 : count); i++)
            draw(&panels[i]);
    for (int i = 1; threads && i < count; i++)
        pthread_join(panels[i].thread, nullptr);
    return 0;
}
