/* Decides when to take snapshots, from the records that pass through the writer thread. */
#pragma once

#include "shim/record/trace_file.h"

/* Any thread: a snapshot of the last ten seconds. */
void snapshots_request(enum snapshot_trigger trigger);

void snapshots_observe(enum record_type type, const union record *record);
/* After a flush, since snapshots are cut from the trace on disk. */
void snapshots_write_due(struct trace_file *trace, bool exiting);
