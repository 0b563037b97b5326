/*
 * Makes copies of an app draw $TURN_FRAMES frames each in turn. $PLAYER is a folder: a byte from
 * its FIFO `turn` starts a turn, and one to `next/turn` ends it. Each frame's time in ns is added
 * to `frames`, but for a turn's first, which finds the caches full of the other copies.
 * $SOLO_FRAMES come before all these, in one turn and uncounted.
 */
#pragma once

#include "tests/apps/lib/check.h"

#include <fcntl.h>

static inline int open_own(const char *name)
{
    const char *player = getenv("PLAYER");
    CHECK(player);
    int folder = open(player, O_PATH | O_CLOEXEC);
    CHECK(folder >= 0);
    int file = openat(folder, name, O_RDWR | O_APPEND | O_CLOEXEC);
    CHECK(file >= 0);
    close(folder);
    return file;
}

static inline long number_in(const char *variable)
{
    const char *text = getenv(variable);
    CHECK(text);
    return strtol(text, nullptr, 10);
}

static inline void turns_frame_ended(void)
{
    static int own, next, frames;
    static long per_turn, drawn;
    static double began_ms;
    double ended_ms = now_ms();
    char token = 0;
    bool is_first = !per_turn;
    if (is_first) {
        CHECK((per_turn = number_in("TURN_FRAMES")) > 1);
        drawn = -number_in("SOLO_FRAMES");
        own = open_own("turn");
        next = open_own("next/turn");
        frames = open_own("frames");
    } else if (drawn++ % per_turn > 0) {
        /* Not dprintf, which would use the game's heap. */
        char line[32];
        int size = snprintf(line, sizeof line, "%ld\n", (long)((ended_ms - began_ms) * 1e6));
        CHECK(write(frames, line, size) == size);
    }
    if (is_first || (drawn >= 0 && drawn % per_turn == 0))
        CHECK((is_first || write(next, &token, 1) == 1) && read(own, &token, 1) == 1);
    began_ms = now_ms();
}
