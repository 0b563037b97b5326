/* The HTML pages of `compare` and `history`. A path of "-" is stdout. */
#pragma once

#include "analyzer/common/json.h"

bool comparison_write_page(const cJSON *comparison, const char *path, GError **error);
bool history_write_page(const cJSON *history, const char *path, GError **error);
