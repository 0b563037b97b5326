/* Does jobs in child processes, so that a driver's crash or hang costs one program. */
#pragma once

#include "analyzer/warm/jobs.h"

struct results {
    char renderer[128];       /* not clean text */
    struct outcome *outcomes; /* one for each job; the caller frees them */
};

/* False if there is no driver to work with. */
bool workers_run(const GArray *jobs, const struct trace *trace, struct results *results,
                 GError **error);
