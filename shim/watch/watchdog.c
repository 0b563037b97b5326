#include "shim/watch/watchdog.h"

#include "shim/base/worker.h"
#include "shim/entry/dispatch.h"
#include "shim/frames/thread.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/snapshots.h"
#include "shim/watch/pauses.h"
#include "shim/watch/scenes.h"
#include "shim/watch/waits.h"

static constexpr int64_t RESTING_TICK_NS = 50 * MILLISECOND;
static constexpr int64_t REST_AFTER_NS = SECOND;
static constexpr int64_t HANG_NS = 2 * SECOND;

_Atomic uint64_t clock_tick;

struct watch {
    struct waiting waiting;
    uint32_t call;
    uint64_t progress;
    int64_t unchanged_since_ns, next_hang_report_ns;
};

static PER_PROCESS struct {
    struct worker worker;
    struct watch *watches; /* by seat */
    int64_t active_ns;
} watchdog;

static void watch_for_hang(struct watch *watch, const struct thread_view *view, int64_t now_ns)
{
    if (view->call != watch->call || view->progress != watch->progress) {
        watch->call = view->call;
        watch->progress = view->progress;
        watchdog.active_ns = watch->unchanged_since_ns = now_ns;
        watch->next_hang_report_ns = HANG_NS;
    }
    int64_t stuck_ns = now_ns - watch->unchanged_since_ns;
    if (!view->call || stuck_ns < watch->next_hang_report_ns)
        return;
    record_event((struct record_event){.kind = EVENT_HANG,
                                       .window = view->window,
                                       .id = view->id,
                                       .value = to_us(stuck_ns),
                                       .text = text_of(hook_names + view->call)});
    if (watch->next_hang_report_ns == HANG_NS && view->window)
        snapshots_request(SNAPSHOT_HANG);
    watch->next_hang_report_ns *= 2;
}

static void watch_threads(int64_t now_ns)
{
    struct thread_view view;
    for (int seat = 0; seat < RING_THREADS && thread_view(seat, now_ns, &view); seat++) {
        struct watch *watch = &watchdog.watches[seat];
        watch_for_hang(watch, &view, now_ns);
        waiting_sample(&watch->waiting, &view, now_ns);
    }
}

static void read_mailbox(struct ring_header *header)
{
    if (header->mailbox_state != MAILBOX_POSTED)
        return;
    struct text text = {header->command_text, strnlen(header->command_text, RING_TEXT_MAX)};
    if (header->command == COMMAND_SCENE)
        scene_enter(text);
    else if (header->command == COMMAND_SNAPSHOT)
        snapshots_request(SNAPSHOT_MANUAL);
    else if (header->command == COMMAND_OVERDRAW)
        overdraw_request();
    header->mailbox_state = MAILBOX_FREE;
}

static void note_pause(int64_t from_ns, int64_t until_ns)
{
    RECORD_NOW(event, trace_time_us(from_ns), EVENT_PAUSE, .value = to_us(until_ns - from_ns));
    for (int seat = 0; seat < RING_THREADS; seat++)
        if (watchdog.watches[seat].call)
            watchdog.watches[seat].unchanged_since_ns = until_ns;
}

static void run(void)
{
    struct pause_watch pauses = {};
    for (int64_t now_ns = watchdog.active_ns = clock_now(); !watchdog.worker.stopping;) {
        bool resting = now_ns - watchdog.active_ns > REST_AFTER_NS;
        /* A slow tick would date a stall wrongly, so there is none. */
        POKE(clock_tick, resting ? 0 : tick_after(PEEK(clock_tick), now_ns));
        watch_threads(now_ns);
        read_mailbox(recorder_ring()->header);
        if (pause_watch_sleep(&pauses, resting ? RESTING_TICK_NS : TICK_NS))
            note_pause(now_ns, pauses.woke_ns);
        now_ns = pauses.woke_ns;
    }
    descriptor_close(&pauses.schedstat);
}

void watchdog_start(void)
{
    if (!watchdog.watches)
        watchdog.watches = calloc(RING_THREADS, sizeof *watchdog.watches);
    if (watchdog.watches)
        worker_start(&watchdog.worker, WORKER_PREFIX "watch", run);
}

void watchdog_stop(void)
{
    worker_stop(&watchdog.worker);
}
