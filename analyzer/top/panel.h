/* What `top` shows. */
#pragma once

#include "analyzer/top/feed.h"

struct view {
    struct feed *feed;
    struct series *series; /* nullptr before the first frame */
    unsigned pid;
    char status[512];  /* what is wrong with the app, or empty; these two are clean text */
    char message[512]; /* the answer to the last key, or empty */
};

/* After ncurses has started. */
void panel_init(void);
void panel_draw(const struct view *view);
