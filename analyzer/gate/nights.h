/* Finds and loads the nights of an archive. A night is a folder of runs, or a lone trace. */
#pragma once

#include "analyzer/gate/run_set.h"

struct night {
    char *name;      /* clean; its path within the archive */
    double number;   /* the date or serial number in its name, or NAN */
    GPtrArray *runs; /* at least one */
};

/* An array of struct night, oldest first. What cannot be read is left out, and explained in the
 * JSON array `warnings`; it is an error only if nothing is left. */
GPtrArray *nights_load(const char *folder, cJSON *warnings, GError **error);
