/* cJSON as the analyzer uses it: NAN and nullptr mean unmeasured, and are null in JSON. */
#pragma once

#include "analyzer/common/error.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Each adds to an object, or with a nullptr key to an array. */
void json_add_number(cJSON *parent, const char *key, double value); /* to 4 decimals */
void json_add_ms(cJSON *parent, const char *key, double us);        /* takes µs */
void json_add_string(cJSON *parent, const char *key, const char *clean_text);
void json_add_printf(cJSON *parent, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
void json_add_hash(cJSON *parent, const char *key, int64_t hash); /* 16 hex digits; 0 is null */
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);

/* A path is keys joined by dots: "frame_ms.p99". Any part may be absent, and `object` nullptr. */
cJSON *json_get(const cJSON *object, const char *path);
double json_number(const cJSON *object, const char *path);      /* or NAN */
const char *json_string(const cJSON *object, const char *path); /* or nullptr */
const char *json_text(const cJSON *object, const char *path);   /* or "" */

#define JSON_EACH(item, array) \
    for (cJSON *item = cJSON_GetArrayItem(array, 0); item; item = item->next)

/* A stable sort of an array's objects by a number, largest first. */
void json_sort_descending(cJSON *array, const char *path);
void json_print(const cJSON *json, FILE *out);
/* Takes a byte-order mark, UTF-16 and CRLF. A syntax error names the line. */
cJSON *json_read_file(const char *path, GError **error);
