#include "shim/record/writer.h"

#include "format/recovery.h"
#include "format/row.h"
#include "shim/base/message.h"
#include "shim/base/worker.h"
#include "shim/frames/totals.h"
#include "shim/record/machine.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/snapshots.h"
#include "shim/record/trace_file.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static constexpr int64_t FLUSH_NS = 200 * MILLISECOND;
static constexpr int64_t CREATION_PATIENCE_NS = 50 * MILLISECOND;
static constexpr int64_t PATIENCE_NS = 2 * SECOND;

enum stage { STAGE_NO_TRACE, STAGE_WRITING, STAGE_STOPPED };

static PER_PROCESS struct {
    struct worker worker;
    struct wakeup wake, has_ring, has_trace, finished;
    _Atomic bool trace_wanted, exiting;
    enum stage stage;
    bool has_lost;
    struct trace_file trace;
    struct buffer rows;
    uint64_t position;
} writer;

/* With the ring's name gone, nobody appends its rows to the trace after the process has ended. */
static void stop_recording(void)
{
    writer.stage = STAGE_STOPPED;
    unlink(recorder_ring()->path);
}

static void add(void *, enum record_type type, const union record *row)
{
    trace_file_add(&writer.trace, type, row);
    snapshots_observe(type, row);
}

static void add_end(enum end_kind how)
{
    add(nullptr, RECORD_end, &(union record){.end = {trace_time_us(clock_now()), how}});
}

static void take_rows(void)
{
    struct ring *ring = recorder_ring();
    writer.rows.size = 0;
    writer.position = recorder_take(writer.position, &writer.rows);
    if (writer.stage == STAGE_WRITING) {
        rows_decode(buffer_text(&writer.rows), add, nullptr);
        int64_t lost = (int64_t)atomic_exchange(&ring->header->lost, 0);
        if (lost && !writer.has_lost)
            message("writing %s is too slow; some records are dropped, the app continues",
                    writer.trace.path);
        writer.has_lost |= lost != 0;
        if (lost)
            add(nullptr, RECORD_event,
                &(union record){.event = {trace_time_us(clock_now()), EVENT_LOST, .value = lost}});
    }
    if (writer.rows.capacity > ring->capacity || writer.rows.failed)
        buffer_finish(&writer.rows);
}

static void write_rows(void)
{
    if (writer.stage == STAGE_WRITING && !trace_file_flush(&writer.trace)) {
        message("cannot write %s: %s; recording stopped, the app continues", writer.trace.path,
                strerror(errno));
        stop_recording();
    }
    recorder_release(writer.trace.sequence, writer.position, writer.trace.size);
}

static void end_trace(enum end_kind how)
{
    if (how == END_DISK_CAP)
        message("%s and its snapshots have reached %d MB; recording stopped, the app continues. "
                "Raise GPUTRACE_MAX_DISK_MB to record more",
                writer.trace.path, (int)process.options.max_disk_mb);
    add_end(how);
    write_rows();
    stop_recording();
}

static void flush(bool exiting)
{
    totals_record(exiting);
    take_rows();
    write_rows();
    if (writer.stage != STAGE_WRITING)
        return;
    snapshots_write_due(&writer.trace, exiting);
    if (exiting) {
        take_rows();
        write_rows();
    }
    if (exiting || writer.trace.full)
        end_trace(writer.trace.full ? END_DISK_CAP : END_EXIT);
}

static void begin_trace(void)
{
    struct ring *ring = recorder_ring();
    writer.stage = STAGE_WRITING;
    if (trace_file_create(&writer.trace)) {
        machine_describe_process(trace_file_add, &writer.trace, ring->header->run_id);
        write_rows();
    } else {
        stop_recording();
    }
    if (writer.stage == STAGE_WRITING) {
        snprintf(ring->header->trace_path, PATH_MAX, "%s", writer.trace.path);
        trace_file_announce(&writer.trace);
    }
    wakeup_raise(&writer.has_trace);
    recovery_sweep();
}

static void run(void)
{
    if (!recorder_ring() && recorder_open(machine_new_run_id()))
        snprintf(recorder_ring()->header->app, RING_TEXT_MAX, "%s", machine_app_name());
    wakeup_raise(&writer.has_ring);
    for (bool last = !recorder_ring(); !last;) {
        wakeup_wait(&writer.wake, FLUSH_NS);
        bool exiting = writer.exiting;
        last = exiting || writer.worker.stopping;
        if (writer.trace_wanted && writer.stage == STAGE_NO_TRACE)
            begin_trace();
        if (writer.stage != STAGE_NO_TRACE)
            flush(exiting);
        else if (exiting)
            stop_recording();
    }
    wakeup_raise(&writer.finished);
}

bool writer_start(void)
{
    if (!writer.worker.started && worker_start(&writer.worker, WORKER_PREFIX "write", run))
        wakeup_wait(&writer.has_ring, PATIENCE_NS);
    if (!recorder_ring())
        message("cannot start recording: out of threads or memory; the app continues");
    return recorder_ring() != nullptr;
}

COLD static void ask_for_trace(void)
{
    if (atomic_exchange(&writer.trace_wanted, true))
        return;
    writer_wake();
    /* So that even a crash in the first frame leaves a trace. */
    wakeup_wait(&writer.has_trace, CREATION_PATIENCE_NS);
    message_flush();
}

void writer_begin_trace(void)
{
    if (!PEEK(writer.trace_wanted))
        ask_for_trace();
}

COLD void writer_wake(void)
{
    wakeup_raise(&writer.wake);
}

void writer_pause(void)
{
    writer.worker.stopping = true;
    writer_wake();
    worker_stop(&writer.worker);
    wakeup_wait(&writer.finished, 0);
}

void writer_finish(bool may_hold_lock)
{
    writer.exiting = true;
    if (!recorder_ring() || !worker_start(&writer.worker, WORKER_PREFIX "write", run))
        return;
    recorder_ring()->header->exiting = true;
    writer_wake();
    if (wakeup_wait(&writer.finished, may_hold_lock ? FLUSH_NS : PATIENCE_NS))
        worker_stop(&writer.worker);
    else if (!may_hold_lock)
        message(
            "the disk does not answer; run `gputrace report` on this machine to finish the trace");
}
