/* Follows a growing trace file. Each chunk is read once, so the cost does not grow with the run. */
#pragma once

#include "analyzer/shaders/ledger.h"
#include "analyzer/top/series.h"

struct feed {
    struct run *run;    /* of the first chunk: the process and its options, and every definition */
    GPtrArray *windows; /* struct series */
    struct ledger *ledger;
    GQueue latest_programs; /* accounts, the last to be built or first used at the head */
    const char *snapshot;   /* the last one saved, or nullptr */
    int64_t end;            /* enum end_kind; 0 until the trace has its end */
    bool damaged;           /* it cannot be followed any further */

    /* Private. */
    int file;
    int64_t offset, first_size;
    char *first_chunk;
    struct chunk_decoder *decoder;
    GHashTable *windows_by_id;
    GPtrArray *steps;
    int64_t limits_scene;
    struct hitch_limits limits;
};

/* Call feed_finish whatever the result. */
bool feed_init(struct feed *feed, const char *path, GError **error);
void feed_finish(struct feed *feed);
/* Reads what has been written since the last call. True if there was any. */
bool feed_update(struct feed *feed);
/* Finds a hitch's cause as the report would, from the chunks around it alone. */
void feed_examine(struct feed *feed, const struct series *series, struct recent_hitch *hitch);
