/*
 * steered [STEP...]: draws 40 frames, and 40 more after each step: scene:NAME, marker:NAME,
 * snapshot, sleep:MS, idle:MS (waiting for input), or wait:FILE, which draws on until the file
 * exists.
 */
#include "tests/apps/lib/app.h"

#include <gputrace.h>
#include <poll.h>

enum { FRAMES = 40 };

static const char *argument_of(const char *step, const char *name)
{
    return strncmp(step, name, strlen(name)) == 0 ? step + strlen(name) : nullptr;
}

static void take_step(const struct app *app, const char *step)
{
    const char *argument;
    char marker[256];
    if ((argument = argument_of(step, "scene:"))) {
        gputrace_scene(argument);
    } else if ((argument = argument_of(step, "marker:"))) {
        snprintf(marker, sizeof marker, "scene:%s", argument);
        glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                             GL_DEBUG_SEVERITY_NOTIFICATION, -1, marker);
    } else if ((argument = argument_of(step, "sleep:"))) {
        sleep_ms(strtod(argument, nullptr));
    } else if ((argument = argument_of(step, "idle:"))) {
        XSync(app->display, True);
        poll(&(struct pollfd){ConnectionNumber(app->display), POLLIN, 0}, 1,
             (int)strtol(argument, nullptr, 10));
    } else if ((argument = argument_of(step, "wait:"))) {
        for (; access(argument, F_OK) != 0; sleep_ms(2))
            app_frames(app, 1, 1);
    } else {
        CHECK(strcmp(step, "snapshot") == 0);
        gputrace_snapshot();
    }
}

int main(int argc, char **argv)
{
    struct app app = app_open("glx-core");
    app_use_fragment(app_orange_fragment);
    app_frames(&app, FRAMES, 1);
    for (int i = 1; i < argc; i++) {
        take_step(&app, argv[i]);
        app_frames(&app, FRAMES, 1);
    }
    app_close(&app);
    return 0;
}
