/* What a run spent, under the keys of the budgets file. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/gate/digest.h"

/* An array with an object for each window (whose "scene" is null) and for each of its scenes. It
 * also fills the digest. */
cJSON *spending_of(struct digest *digest, GError **error);
