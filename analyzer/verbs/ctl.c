#include "analyzer/live.h"
#include "analyzer/verb.h"

#include <stdio.h>

static const struct action {
    const char *name;
    enum command command;
    int arguments;
    const char *done;
} actions[] = {
    {"scene", COMMAND_SCENE, 1, "has entered the scene"},
    {"snapshot", COMMAND_SNAPSHOT, 0, "is saving the last 10 s to snapshots/ beside its trace"},
    {"overdraw", COMMAND_OVERDRAW, 0, "is sampling overdraw in its next frames"},
};

static int steer(const char *pid, const struct action *action, const char *text)
{
    struct ring ring;
    GError *error = nullptr;
    if (!live_find(pid, &ring, &error))
        return verb_fail(error);
    bool taken = live_send(&ring, action->command, text, &error);
    if (taken)
        printf("Process %u %s.\n", ring.header->pid, action->done);
    ring_close(&ring);
    return taken ? EXIT_DONE : verb_fail(error);
}

static int ctl_main(int argc, char **argv)
{
    if (!verb_parse(nullptr, &argc, &argv, 1, 3))
        return EXIT_UNUSABLE;
    const char *pid = g_ascii_isdigit(*argv[1]) ? argv[1] : nullptr;
    char **words = argv + (pid ? 2 : 1);
    for (const struct action *action = actions; action < actions + G_N_ELEMENTS(actions);
         action++) {
        if (g_strcmp0(words[0], action->name) != 0)
            continue;
        if ((int)g_strv_length(words + 1) != action->arguments || (words[1] && !*words[1]))
            return verb_usage_error("%s takes %s", action->name,
                                    action->arguments ? "one name" : "no argument");
        return steer(pid, action, words[1]);
    }
    return verb_usage_error("the action must be scene, snapshot or overdraw, not '%s'",
                            words[0] ? words[0] : "");
}

VERB(.name = "ctl", .order = 30, .usage = "[PID] scene NAME | snapshot | overdraw",
     .main = ctl_main,
     .summary = "Steer a running app: tag a scene, save a snapshot or sample overdraw",
     .details = "With one traced app running no PID is needed, so `gputrace ctl snapshot` can sit "
                "on a\ndesktop hotkey. Only the app's own user can steer it.")
