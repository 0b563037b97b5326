/* Tells in one sentence of the same change in several scenes, for `compare` and `history`. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/gate/blame.h"

struct episode {
    const char *scene; /* as scene_title gives it */
    enum metric metric;
    int kind; /* the caller's; episodes of different kinds are told apart */
    double before, after;
    struct blame culprit;
};

struct story {
    struct episode largest;
    GPtrArray *scenes;
};

/* An array of struct story. */
GPtrArray *stories_create(void);
/* Joins the episode to the story of its metric and kind, and for a count its culprit. */
void stories_add(GPtrArray *stories, struct episode episode);
/* Sorts by metric, which puts causes before their effects, and drops what would be said twice. */
void stories_settle(GPtrArray *stories);

/* "GPU time rose from 2.10 ms to 3.40 ms (+61.9%) in boss and 2 other scenes: pass water, ...",
 * with no full stop. The caller frees it. */
char *story_text(const struct story *story);
/* Adds metric, scenes, before, after and culprit. */
void story_add_json(cJSON *object, const struct story *story);
void blame_add_json(cJSON *object, struct blame culprit);
