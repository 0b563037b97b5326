/* Cuts a snapshot out of the trace on disk. Only the writer thread calls it. */
#pragma once

#include "shim/record/trace_file.h"

struct snapshot_plan {
    enum snapshot_trigger trigger;
    struct record_frame frame; /* the one that it is about */
    int64_t from_us, until_us; /* it holds the frames that end after the one, up to the other */
    int64_t length_us;         /* for its name */
    int64_t last_frame, frames_seen;
};

void snapshot_file_write(struct trace_file *trace, const struct snapshot_plan *plan);
