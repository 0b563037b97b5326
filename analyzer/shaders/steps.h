/* One `build` record in its run: where it happened, and the state that a draw met. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/shaders/ledger.h"

struct place {
    const struct window *window; /* these two are nullptr after the last frame */
    const struct frame *frame;
    const char *scene;
    bool after_startup;
    bool holds_frame; /* it ran on the thread that swaps, not on a loader */
};

struct place place_of(struct run *run, const struct record_build *step);
/* Adds time_ms, window, frame, scene, thread, thread_name, group and call_site. */
void place_add_json(cJSON *object, struct run *run, const struct record_build *step);
/* Adds a failure's info log, or null. */
void log_add_json(cJSON *object, const struct record_build *failure);

/* Fills an object with a draw's state. */
void state_add_json(cJSON *object, struct run *run, const struct record_build *use);
/* Fills an array with how a use differs from the likest earlier one: "blend: off → on". */
void state_changes_add_json(cJSON *array, struct run *run, const struct account *account,
                            size_t use);
/* Adds an array of the words' texts. */
void words_add_json(cJSON *object, const char *key, const GPtrArray *words);
