/* Writes Chrome's trace-event JSON. Every text given to it must be clean. */
#pragma once

#include "analyzer/export/put.h"

#include <glib.h>

struct events {
    struct buffer text;
    FILE *out;
    int ids;       /* given to groups and tracks so far */
    bool has_args; /* the open event does */
};

/* A row in the viewer. To the format it is a thread, and its group is a process. */
struct track {
    char ids[56]; /* as JSON */
};

void events_init(struct events *events, FILE *out);
void events_finish(struct events *events);

/* Groups, and the tracks within one, show in the order that they are added. */
int events_add_group(struct events *events, const char *name);
struct track events_add_track(struct events *events, int group, const char *name);

/* Each of these opens an event, which lasts until the next. Times are µs. */
void events_slice(struct events *events, const struct track *track, const char *name,
                  double start_us, double duration_us);
void events_instant(struct events *events, const struct track *track, const char *name,
                    double time_us);
/* Each of its arguments is a graph in the track's group. */
void events_counter(struct events *events, const struct track *track, const char *name,
                    double time_us);

/* Arguments of the open event. NAN and nullptr are left out. */
void events_number(struct events *events, const char *key, double value);
void events_text(struct events *events, const char *key, const char *text);
