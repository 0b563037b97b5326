/* The records of a trace that have a time of their own, as Perfetto's slices and instants. */
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/export/perfetto.h"
#include "analyzer/passes/names.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

#define NAME_OF(names, value) \
    ((uint64_t)(value) < G_N_ELEMENTS(names) && (names)[value] ? (names)[value] : "unknown")

static const char *const build_steps[] = {
    [BUILD_COMPILE] = "compile",     [BUILD_LINK] = "link",
    [BUILD_BINARY] = "load binary",  [BUILD_ASSEMBLY] = "assemble",
    [BUILD_WAIT] = "wait",           [BUILD_READY] = "ready",
    [BUILD_FIRST_USE] = "first use", [BUILD_NEW_STATE] = "new state",
    [BUILD_DISCARD] = "discard",     [BUILD_SHADER_BINARY] = "load shader binary",
};

static const char *const wait_kinds[] = {
    [WAIT_RUNNING] = "running", [WAIT_SLEEP] = "sleep", [WAIT_LOCK] = "lock",
    [WAIT_IO] = "I/O",          [WAIT_INPUT] = "input", [WAIT_OTHER] = "blocked",
};

/* Scenes have a track of their own. */
static const char *const event_kinds[] = {
    [EVENT_LOST] = "records lost",
    [EVENT_PAUSE] = "process paused",
    [EVENT_MARK] = "mark",
    [EVENT_SNAPSHOT_SAVED] = "snapshot saved",
    [EVENT_CONTEXT_RELEASED] = "context released",
    [EVENT_WINDOW_RELEASED] = "window released",
    [EVENT_CONTEXT_LOST] = "context lost",
    [EVENT_HANG] = "hang",
    [EVENT_DIED_IN_CALL] = "died in a GL call",
    [EVENT_STEP_DOWN] = "GPU timing stepped down",
    [EVENT_GOVERNOR] = "governor",
    [EVENT_LIMIT] = "recorder limit reached",
};

static bool is_selected(const struct perfetto *perfetto, int64_t time_us, int64_t duration_us)
{
    return time_us >= 0 && (double)time_us <= perfetto->selection->to_us &&
           (double)time_us + measured_or_zero(duration_us) >= perfetto->selection->from_us;
}

static void add_text(struct perfetto *perfetto, const char *key, struct text text)
{
    events_text(&perfetto->events, key, trace_text_or_null(&perfetto->run->trace, text));
}

static void add_if_positive(struct perfetto *perfetto, const char *key, int64_t value)
{
    events_number(&perfetto->events, key, value > 0 ? (double)value : NAN);
}

static const char *segment_name(struct run *run, const struct record_gpu_segment *segment)
{
    if (segment->program > 0)
        return program_title(run, segment->program);
    if (segment->pass > 0)
        return pass_name(run, segment->pass);
    return segment->compute > 0 ? "GPU compute" : "GPU work";
}

static void write_segment(struct perfetto *perfetto, const struct record_gpu_segment *segment)
{
    const struct window *window = run_window(perfetto->run, segment->window);
    struct window_tracks *tracks = g_hash_table_lookup(perfetto->windows, window);
    const struct frame *frame = tracks ? window_frame(window, segment->frame) : nullptr;
    if (!frame || segment->missing || (double)frame->end_us <= perfetto->selection->from_us ||
        (double)frame->end_us > perfetto->selection->to_us)
        return;
    double end_us =
        frame_start_us(frame) + measured(segment->submit_us) + measured(segment->lag_us);
    double start_us = end_us - measured(segment->busy_us);
    if (isnan(start_us))
        return;
    /* Viewers drop a slice that begins inside another and ends after it. */
    bool overlaps = start_us < tracks->gpu_end_us && tracks->gpu_end_us <= end_us;
    start_us = overlaps ? tracks->gpu_end_us : start_us;
    tracks->gpu_end_us = fmax(tracks->gpu_end_us, end_us);
    events_slice(&perfetto->events, &tracks->gpu, segment_name(perfetto->run, segment), start_us,
                 end_us - start_us);
    events_number(&perfetto->events, "frame", (double)frame->number);
    if (overlaps)
        events_number(&perfetto->events, "busy_ms", (double)segment->busy_us / 1e3);
}

static void write_call(struct perfetto *perfetto, const struct record_slow_call *call)
{
    struct run *run = perfetto->run;
    const char *name = call->call_class == CLASS_QUEUE ? "driver thread catching up"
                                                       : trace_text(&run->trace, call->call);
    events_slice(&perfetto->events, perfetto_thread_track(perfetto, call->thread, TRACK_CALLS),
                 name, (double)call->time_us, measured(call->duration_us));
    add_text(perfetto, "label", call->label);
    add_if_positive(perfetto, "object", call->object);
    add_if_positive(perfetto, "bytes", call->bytes);
    add_if_positive(perfetto, "width", call->width);
    add_if_positive(perfetto, "height", call->height);
    if (call->program > 0)
        events_text(&perfetto->events, "program", program_title(run, call->program));
    events_text(&perfetto->events, "call_site", stack_call_site(run, call->stack));
}

static void write_build(struct perfetto *perfetto, const struct record_build *build)
{
    struct run *run = perfetto->run;
    bool is_program = DEFINITION(&run->trace, program, build->hash);
    g_autofree char *name =
        g_strjoin(" ", NAME_OF(build_steps, build->step),
                  is_program ? program_title(run, build->hash) : nullptr, nullptr);
    g_autofree char *detail = build->detail.size ? clean_lines(build->detail) : nullptr;
    events_slice(&perfetto->events, perfetto_thread_track(perfetto, build->thread, TRACK_SHADERS),
                 name, (double)build->time_us, measured(build->duration_us));
    add_text(perfetto, "call", build->call);
    events_text(&perfetto->events, "status", build->status == STATUS_FAILED ? "failed" : nullptr);
    events_text(&perfetto->events, "detail", detail);
    events_text(&perfetto->events, "call_site", stack_call_site(run, build->stack));
}

static void write_wait(struct perfetto *perfetto, const struct record_wait *wait)
{
    events_slice(&perfetto->events, perfetto_thread_track(perfetto, wait->thread, TRACK_WAITS),
                 NAME_OF(wait_kinds, wait->kind), (double)wait->time_us,
                 measured(wait->duration_us));
    add_text(perfetto, "syscall", wait->syscall);
    add_text(perfetto, "file", wait->file);
    add_text(perfetto, "call", wait->call);
    add_text(perfetto, "busiest_thread", wait->busy_name);
}

static void write_event(struct perfetto *perfetto, const struct record_event *event)
{
    const char *text = trace_text_or_null(&perfetto->run->trace, event->text);
    bool named = event->kind == EVENT_MARK && text;
    events_instant(&perfetto->events, &perfetto->marks,
                   named ? text : NAME_OF(event_kinds, event->kind), (double)event->time_us);
    events_text(&perfetto->events, "text", named ? nullptr : text);
    add_if_positive(perfetto, "window", event->window);
    add_if_positive(perfetto, "value", event->value);
}

static void write_record(void *perfetto, enum record_type type, const union record *record)
{
    if (type == RECORD_gpu_segment)
        write_segment(perfetto, &record->gpu_segment);
    else if (type == RECORD_slow_call &&
             is_selected(perfetto, record->slow_call.time_us, record->slow_call.duration_us))
        write_call(perfetto, &record->slow_call);
    else if (type == RECORD_build &&
             is_selected(perfetto, record->build.time_us, record->build.duration_us))
        write_build(perfetto, &record->build);
    else if (type == RECORD_wait &&
             is_selected(perfetto, record->wait.time_us, record->wait.duration_us))
        write_wait(perfetto, &record->wait);
    else if (type == RECORD_event && record->event.kind != EVENT_SCENE &&
             is_selected(perfetto, record->event.time_us, 0))
        write_event(perfetto, &record->event);
}

void perfetto_write_records(struct perfetto *perfetto)
{
    trace_visit(&perfetto->run->trace,
                RECORD_BIT(gpu_segment) | RECORD_BIT(slow_call) | RECORD_BIT(build) |
                    RECORD_BIT(wait) | RECORD_BIT(event),
                write_record, perfetto);
    progress_clear();
}
