/*
 * Usage: pace FILE frames|seconds FROM UNTIL
 * Prints the mean frame time in µs of an app that adds a byte to FILE at each swap, between two
 * frame numbers or two times since its first swap.
 */
#include "tests/apps/lib/check.h"

#include <stdbool.h>
#include <sys/stat.h>

enum { PATIENCE_MS = 60000, POLL_MS = 2 };

struct mark {
    double frames, ms;
};

static struct mark wait_for(const char *path, struct mark goal)
{
    for (double deadline = now_ms() + PATIENCE_MS;; sleep_ms(POLL_MS)) {
        struct stat file = {0};
        stat(path, &file);
        struct mark now = {(double)file.st_size, now_ms()};
        if (now.frames >= goal.frames && now.ms >= goal.ms)
            return now;
        CHECK(now.ms < deadline);
    }
}

int main(int count, char **arguments)
{
    CHECK(count == 5);
    bool by_frames = !strcmp(arguments[2], "frames");
    struct mark first = wait_for(arguments[1], (struct mark){1, 0}), marks[2];
    for (int i = 0; i < 2; i++) {
        double at = strtod(arguments[3 + i], NULL);
        marks[i] = wait_for(arguments[1], by_frames ? (struct mark){at, 0}
                                                    : (struct mark){0, first.ms + at * 1e3});
    }
    printf("%.3f\n", (marks[1].ms - marks[0].ms) * 1e3 / (marks[1].frames - marks[0].frames));
    return 0;
}
