/* Trace and snapshot files on disk. Only the writer thread uses them. */
#pragma once

#include "format/chunk.h"

#include <limits.h>

/* A run of whole chunks in the file. */
struct extent {
    int64_t offset, size;
    int64_t written_us;
};

enum { RECENT_EXTENTS = 4096 };

/* Starts zeroed. */
struct trace_file {
    char *path, *folder;
    struct chunk_encoder *encoder;
    struct buffer chunks; /* finished, and not yet written */
    uint64_t types;       /* the RECORD_BITs in those */
    uint64_t sequence;
    int64_t size;
    int64_t other_bytes; /* in the other files of this run */
    bool full; /* a chunk would have passed max_disk_mb, so only an end record is still taken */
    /* Where snapshots find their records. */
    struct buffer definitions; /* extents */
    struct extent *recent;     /* a ring */
    uint64_t flushes;
};

/* The run's trace, as the options place and name it. Failures are reported to the user. */
bool trace_file_create(struct trace_file *trace);
/* FOLDER/NAME.gputrace, or NAME-2 and so on if that exists. Sets errno on failure. */
bool trace_file_create_in(struct trace_file *file, const char *folder, const char *name);
void trace_file_finish(struct trace_file *file);
/* Tells the user, and `gputrace run`, where the trace is. */
void trace_file_announce(const struct trace_file *trace);

/* A record_visitor, whose `user` is the file. */
void trace_file_add(void *user, enum record_type type, const union record *record);
/* On failure the file keeps its whole chunks, and errno is set. */
bool trace_file_flush(struct trace_file *file);

/* Reads back every definition, or else the other records written since a time. */
void trace_file_read_definitions(const struct trace_file *trace, record_visitor *visit, void *user);
void trace_file_read_since(const struct trace_file *trace, int64_t time_us, uint64_t types,
                           record_visitor *visit, void *user);

/* Appends letters, digits, dots and dashes only: the text may come from the app. */
void file_name_append(struct buffer *name, const char *text);
void file_name_append_time(struct buffer *name);
