/* An overdraw sample as JSON. docs/overdraw.md lists the keys. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/overdraw/samples.h"

/* A scene is flagged when more than this share of it is warm. */
static constexpr double FLAGGED_SHARE = 0.3;

struct left_out_reason {
    const char *key, *text; /* the text follows "3 draws" */
};

extern const struct left_out_reason left_out_reasons[LEFT_OUT_COUNT];

void overdraw_describe(cJSON *entry, struct run *run, const struct overdraw_sample *sample);
/* The sample with the highest number at this path, the first of equals; nullptr if none has one. */
const cJSON *overdraw_worst(const cJSON *report, const char *path);
