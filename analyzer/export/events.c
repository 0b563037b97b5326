#include "analyzer/export/events.h"

#include <math.h>

static void put_string(struct buffer *text, const char *string)
{
    put_text(text, "\"");
    for (const char *special; (special = strpbrk(string, "\"\\\n\t")); string = special + 1) {
        put_bytes(text, string, special - string);
        put_text(text, "\\");
        put_bytes(text, *special == '\n' ? "n" : *special == '\t' ? "t" : special, 1);
    }
    put_text(text, string);
    put_text(text, "\"");
}

static void close_event(struct events *events)
{
    put_text(&events->text, events->has_args ? "}}" : "}");
    events->has_args = false;
}

static void open_event(struct events *events, char phase, const struct track *track,
                       const char *name, double time_us)
{
    struct buffer *text = &events->text;
    /* The first group's name is the first event. */
    if (events->ids) {
        close_event(events);
        put_text(text, ",");
    }
    put_flush_if_full(text, events->out);
    put_text(text, "\n{\"ph\":\"");
    put_bytes(text, &phase, 1);
    put_text(text, track->ids);
    put_string(text, name);
    put_text(text, ",\"ts\":");
    put_real(text, time_us, 0, "0");
}

static void put_key(struct events *events, const char *key)
{
    put_text(&events->text, events->has_args ? ",\"" : ",\"args\":{\"");
    put_text(&events->text, key);
    put_text(&events->text, "\":");
    events->has_args = true;
}

void events_number(struct events *events, const char *key, double value)
{
    if (isnan(value))
        return;
    put_key(events, key);
    put_real(&events->text, value, 3, "null");
}

void events_text(struct events *events, const char *key, const char *text)
{
    if (!text)
        return;
    put_key(events, key);
    put_string(&events->text, text);
}

void events_slice(struct events *events, const struct track *track, const char *name,
                  double start_us, double duration_us)
{
    open_event(events, 'X', track, name, start_us);
    put_text(&events->text, ",\"dur\":");
    put_real(&events->text, duration_us, 0, "0");
}

void events_instant(struct events *events, const struct track *track, const char *name,
                    double time_us)
{
    open_event(events, 'i', track, name, time_us);
    put_text(&events->text, ",\"s\":\"t\"");
}

void events_counter(struct events *events, const struct track *track, const char *name,
                    double time_us)
{
    open_event(events, 'C', track, name, time_us);
}

static struct track track_of(int group, int id)
{
    struct track track;
    snprintf(track.ids, sizeof track.ids, "\",\"pid\":%d,\"tid\":%d,\"name\":", group, id);
    return track;
}

/* Groups and tracks are numbered together: a thread with its process's id would be the main one. */
int events_add_group(struct events *events, const char *name)
{
    int group = events->ids + 1;
    struct track track = track_of(group, group);
    open_event(events, 'M', &track, "process_name", 0);
    events->ids++;
    events_text(events, "name", name);
    open_event(events, 'M', &track, "process_sort_index", 0);
    events_number(events, "sort_index", group);
    return group;
}

struct track events_add_track(struct events *events, int group, const char *name)
{
    struct track track = track_of(group, ++events->ids);
    open_event(events, 'M', &track, "thread_name", 0);
    events_text(events, "name", name);
    open_event(events, 'M', &track, "thread_sort_index", 0);
    events_number(events, "sort_index", events->ids);
    return track;
}

void events_init(struct events *events, FILE *out)
{
    *events = (struct events){.out = out};
    put_text(&events->text, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
}

void events_finish(struct events *events)
{
    if (events->ids)
        close_event(events);
    put_text(&events->text, "\n]}\n");
    put_flush(&events->text, events->out);
    buffer_finish(&events->text);
}
