/* Repeated runs of one build: a side of a comparison, or a night. A GPtrArray of struct digest. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/gate/digest.h"
#include "analyzer/gate/shift.h"

/* The runs that a file or folder stands for, by name and not yet loaded. Subfolders are not read.
 */
GPtrArray *run_set_list(const char *path, GError **error);
/* The same, but finding none is an error. */
GPtrArray *run_set_list_some(const char *path, GError **error);
/* Loads runs on all cores. */
void run_set_load(GPtrArray *runs, const struct reading *reading);

const char *fact_title(enum fact fact);
/* The runs' distinct values, joined by commas and interned; nullptr if none has one. */
const char *run_set_fact(const GPtrArray *runs, enum fact fact);
/* Adds the number of runs and every fact. */
void run_set_add_json(cJSON *object, const GPtrArray *runs);
/* "game, v1.2, build 0123abcd". The caller frees it. */
char *run_set_build(const GPtrArray *runs);

/* One scene of one window, across the runs that entered it. */
struct scene_runs {
    int64_t window;
    const char *name;
    size_t entered;
    GPtrArray *played; /* struct figures, of the runs that had frames in it after startup */
};

/* An array of struct scene_runs, in order of appearance. It borrows from `runs`. */
GPtrArray *run_set_scenes(const GPtrArray *runs);
const struct scene_runs *scene_runs_find(const GPtrArray *scenes, int64_t window, const char *name);
/* "boss", or "boss (window 2)". */
const char *scene_title(int64_t window, const char *name);

/* One number of each run's figures: SCENE_COLUMN(scene, values[metric]). The caller frees it. */
#define SCENE_COLUMN(scene, member) scene_column(scene, offsetof(struct figures, member))
double *scene_column(const struct scene_runs *scene, size_t offset);
/* For a time, the estimate; for a count, the median. */
double scene_value(const struct scene_runs *scene, enum metric metric);
