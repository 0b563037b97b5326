/* contexts CASE KIND: ways to arrange threads, contexts and windows. */
#include "tests/apps/lib/app.h"

#include <pthread.h>

static struct app first;

static pthread_t start(void *work(void *), struct app *app)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, nullptr, work, app) == 0);
    return thread;
}

static void *twenty_frames(void *app)
{
    app_make_current(app);
    app_frames(app, 20, 2);
    app_release_current(app);
    return nullptr;
}

static void two_threads(void)
{
    struct app second = app_with_new_window(&first, APP_SIZE, APP_SIZE, "second");
    second = app_with_new_context(&second, false);
    app_frames(&first, 1, 1);
    pthread_t thread = start(twenty_frames, &second);
    app_frames(&first, 29, 1);
    pthread_join(thread, nullptr);
}

static void two_windows(void)
{
    struct app second = app_with_new_window(&first, APP_SIZE, APP_SIZE, "second");
    for (int frame = 0; frame < 10; frame++) {
        app_make_current(&first);
        app_frames(&first, 1, 1);
        app_make_current(&second);
        app_frames(&second, 2, 3);
    }
}

static void moving_context(void)
{
    for (int round = 0; round < 2; round++) {
        app_frames(&first, 5, 1);
        app_release_current(&first);
        pthread_join(start(twenty_frames, &first), nullptr);
        app_make_current(&first);
    }
}

static void *load(void *app)
{
    app_make_current(app);
    for (int i = 0; i < 4; i++)
        app_program(app_cover_vertex, app_orange_fragment);
    glFinish();
    app_release_current(app);
    return nullptr;
}

static void loader_thread(void)
{
    struct app loader = app_with_new_window(&first, APP_SIZE, APP_SIZE, "never swapped");
    loader = app_with_new_context(&loader, true);
    pthread_t thread = start(load, &loader);
    app_frames(&first, 30, 1);
    pthread_join(thread, nullptr);
}

/* GL keeps a destroyed context alive for as long as it is current. */
static void destroyed_while_current(void)
{
    app_frames(&first, 5, 1);
    app_destroy_context(&first);
    app_frames(&first, 5, 1);
    app_release_current(&first);
}

static void many_contexts(void)
{
    for (int round = 0; round < 20; round++) {
        app_frames(&first, 2, 1);
        app_release_current(&first);
        app_destroy_context(&first);
        first = app_with_new_context(&first, false);
        app_make_current(&first);
    }
}

static void display_closed_first(void)
{
    app_frames(&first, 10, 1);
    if (first.egl)
        eglTerminate(first.egl_display);
    XCloseDisplay(first.display);
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {CASE(two_threads),
                                             CASE(two_windows),
                                             CASE(moving_context),
                                             CASE(loader_thread),
                                             CASE(destroyed_while_current),
                                             CASE(many_contexts),
                                             CASE(display_closed_first),
                                             {0}};
    CHECK(argc > 2);
    first = app_open(argv[2]);
    return run_case(cases, argc, argv);
}
