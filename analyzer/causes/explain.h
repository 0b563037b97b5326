/* A hitch in words. Every text is clean, and lasts as long as the run. */
#pragma once

#include "analyzer/causes/clues.h"
#include "analyzer/common/json.h"

struct culprit {
    const char *text;      /* "first use of program 'water' (FOG)" */
    const char *family;    /* what it has in common with hitches that have the same fix */
    const char *call_site; /* or nullptr */
    const char *advice;
    const char *pass_evidence; /* or nullptr */
};

struct culprit culprit_of(struct run *run, const struct hitch *hitch);
/* The same, but it names the pass that grew, which takes a further look at the file. */
struct culprit culprit_with_pass(struct run *run, const struct hitch *hitch);
/* Adds `evidence`: an array of {text, ms, stack}, the weightiest first. */
void evidence_add_json(cJSON *parent, struct run *run, const struct hitch *hitch,
                       const struct culprit *culprit);

/* What culprits and evidence share. */

/* The clues that bear on a hitch: its thread's, and the work of a thread that it waited for. */
GPtrArray *hitch_clues(struct run *run, const struct hitch *hitch);
int64_t clue_stack(const struct clue *clue);
/* "texture 'rock' (4096×4096, 64 MiB)" */
const char *describe_object(struct run *run, const struct clue *clue);
/* "reading level.pak", "waiting on a lock while thread 'logic' was busy" */
const char *describe_wait(struct run *run, const struct clue *clue);
