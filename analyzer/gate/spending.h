/* What a run spent, under the keys of the budgets file. */
#pragma once

#include "analyzer/common/json.h"
#include "analyzer/gate/digest.h"

/* An array with an object for each window (whose "scene" is null) and for each of its scenes. Its
 * "notes" have a sentence on the hitches and, if asked for, on each count. It fills the digest. */
cJSON *spending_of(struct digest *digest, bool with_notes, GError **error);
