/* Assertions on a report's JSON tree. */
#pragma once

#include "tests/support/builder.h"
#include "tests/support/unit.h"

#include <float.h>

#define assert_number(json, path, expected) \
    assert_float_equal(fmin(json_number(json, path), FLT_MAX), expected, 0.01)
#define assert_text(json, path, expected) assert_string_equal(json_text(json, path), expected)
#define assert_json_null(json, path) assert_true(cJSON_IsNull(json_get(json, path)))
#define assert_length(json, path, expected) \
    assert_int_equal(cJSON_GetArraySize(json_get(json, path)), expected)
#define assert_contains(text, part)                 \
    do {                                            \
        if (!strstr(text, part))                    \
            fail_msg("no '%s' in: %s", part, text); \
    } while (0)

static inline const cJSON *item_at(const cJSON *json, const char *path, int index)
{
    return cJSON_GetArrayItem(json_get(json, path), index);
}

/* The text of the first finding with this id; empty if there is none. */
static inline const char *finding_text(const cJSON *report, const char *id)
{
    JSON_EACH (finding, json_get(report, "findings"))
        if (g_str_equal(json_text(finding, "id"), id))
            return json_text(finding, "text");
    return "";
}
