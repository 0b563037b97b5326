#include "shim/record/snapshot_file.h"

#include "shim/base/map.h"
#include "shim/base/message.h"
#include "shim/record/machine.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/watch/scenes.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

struct frame_range {
    int64_t first, last;
};

struct cutting {
    const struct snapshot_plan *plan;
    struct trace_file file;
    struct map ranges; /* by window */
    int64_t from_us;   /* when the earliest of the frames began */
    int64_t width, height;
    char renderer[64], api[32];
};

static void copy_text(char *to, size_t size, struct text text)
{
    snprintf(to, size, "%.*s", (int)MIN(text.size, size), text.data);
}

static void find_name_parts(void *user, enum record_type type, const union record *row)
{
    struct cutting *cutting = user;
    const struct record_frame *frame = &cutting->plan->frame;
    if (type == RECORD_context && (row->context.id == frame->context || !*cutting->api)) {
        copy_text(cutting->renderer, sizeof cutting->renderer, row->context.renderer);
        cutting->renderer[strcspn(cutting->renderer, "(/")] = 0;
        copy_text(cutting->api, sizeof cutting->api, row->context.api);
    }
    if (type == RECORD_window && row->window.id == frame->window && frame->width <= 0) {
        cutting->width = row->window.width;
        cutting->height = row->window.height;
    }
}

static void append_words(struct buffer *name, const char *text)
{
    char words[64];
    snprintf(words, sizeof words, "%s", text);
    for (size_t end = strlen(words); end && words[end - 1] == ' ';)
        words[--end] = 0;
    for (char *space = words; (space = strchr(space, ' '));)
        *space = '-';
    buffer_printf(name, "_");
    file_name_append(name, words);
}

static bool create_file(struct cutting *cutting, const struct trace_file *trace)
{
    const struct snapshot_plan *plan = cutting->plan;
    const char *scene = scene_name(plan->frame.scene);
    struct buffer name = {}, folder = {};
    trace_file_read_definitions(trace, find_name_parts, cutting);
    file_name_append(&name, machine_app_name());
    append_words(&name, *scene ? scene : "default");
    file_name_append_time(&name);
    buffer_printf(&name, "_%lldms", (long long)(plan->length_us + 500) / 1000);
    append_words(&name, cutting->renderer);
    append_words(&name, cutting->api);
    if (cutting->width > 0)
        buffer_printf(&name, "_%dx%d", (int)cutting->width, (int)cutting->height);
    buffer_printf(&folder, "%s/snapshots", trace->folder);
    bool created = !name.failed && !folder.failed &&
                   trace_file_create_in(&cutting->file, (char *)folder.data, (char *)name.data);
    buffer_finish(&name);
    buffer_finish(&folder);
    return created;
}

static void find_frames(void *user, enum record_type, const union record *row)
{
    struct cutting *cutting = user;
    const struct record_frame *frame = &row->frame;
    if (frame->end_us <= cutting->plan->from_us || frame->end_us > cutting->plan->until_us)
        return;
    struct frame_range *range = map_get(&cutting->ranges, frame->window);
    if (!range) {
        range = malloc(sizeof *range);
        if (!range || !map_put(&cutting->ranges, frame->window, range)) {
            free(range);
            return;
        }
        range->first = frame->frame;
        cutting->from_us = MIN(cutting->from_us, frame->end_us - frame->interval_us);
    }
    range->last = frame->frame;
}

static void copy_if_inside(void *user, enum record_type type, const union record *row)
{
    struct cutting *cutting = user;
    bool inside = false;
    if (record_layout(type)->scope == SCOPE_TIME) {
        int64_t time_us = row->event.time_us;
        inside = time_us >= cutting->from_us && time_us <= cutting->plan->until_us;
    } else if (record_layout(type)->scope == SCOPE_FRAME) {
        const struct frame_range *range = map_get(&cutting->ranges, row->pass.window);
        inside = range && row->pass.frame >= range->first && row->pass.frame <= range->last;
    }
    if (inside)
        trace_file_add(&cutting->file, type, row);
}

static void fill_file(struct cutting *cutting, const struct trace_file *trace)
{
    const struct snapshot_plan *plan = cutting->plan;
    struct trace_file *file = &cutting->file;
    trace_file_read_definitions(trace, trace_file_add, file);
    trace_file_add(file, RECORD_snapshot,
                   &(union record){.snapshot = {trace_time_us(clock_now()), plan->trigger,
                                                plan->frame.window, plan->frame.frame}});
    trace_file_read_since(trace, plan->from_us, RECORD_BIT(frame), find_frames, cutting);
    trace_file_read_since(trace, cutting->from_us, ALL_RECORDS, copy_if_inside, cutting);
    trace_file_add(file, RECORD_end, &(union record){.end = {plan->until_us, END_EXIT}});
}

void snapshot_file_write(struct trace_file *trace, const struct snapshot_plan *plan)
{
    static PER_PROCESS bool has_failed;
    if (has_failed || trace->full)
        return;
    struct cutting cutting = {plan, .from_us = plan->from_us, .width = plan->frame.width,
                              .height = plan->frame.height};
    cutting.file.other_bytes = trace->size + trace->other_bytes;
    has_failed = !create_file(&cutting, trace);
    if (!has_failed) {
        fill_file(&cutting, trace);
        has_failed = !trace_file_flush(&cutting.file);
    }
    if (cutting.file.full) {
        unlink(cutting.file.path);
        record_limit("a snapshot did not fit under max_disk_mb");
    } else if (has_failed) {
        message("cannot write in %s/snapshots: %s; no more snapshots are taken", trace->folder,
                strerror(errno));
    } else {
        trace->other_bytes += cutting.file.size;
        record_event((struct record_event){.kind = EVENT_SNAPSHOT_SAVED,
                                           .window = plan->frame.window,
                                           .id = plan->trigger,
                                           .value = plan->frame.frame,
                                           .text = text_of(basename(cutting.file.path))});
    }
    MAP_FOR_EACH (entry, &cutting.ranges)
        free(entry->value);
    map_finish(&cutting.ranges);
    trace_file_finish(&cutting.file);
}
