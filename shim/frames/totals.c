#include "shim/frames/totals.h"

#include "shim/frames/thread.h"
#include "shim/frames/window.h"
#include "shim/gl/sites.h"
#include "shim/record/machine_probe.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

static void record_leftover(struct window *window, void *)
{
    int64_t draws = window->counts.draws;
    struct thread *thread;
    for (int slot = 0; (thread = thread_in_slot(slot)); slot++)
        if (PEEK(thread->window_id) == window->id)
            draws += (int64_t)(PEEK(thread->draws) - PEEK(thread->draws_handed_over));
    if (window->id && draws > 0)
        RECORD_NOW(leftover, window->id, draws);
}

void totals_record(bool exiting)
{
    static PER_PROCESS uint64_t recorded_draws;
    uint64_t draws = 0;
    struct thread *thread;
    for (int slot = 0; (thread = thread_in_slot(slot)); slot++)
        draws += PEEK(thread->draws);
    if (draws != recorded_draws) {
        RECORD_NOW(totals, (int64_t)(recorded_draws = draws));
        RECORD_NOW(machine, trace_time_us(clock_now()), machine_probe_serial_ns(),
                   machine_probe_parallel_ns(), machine_probe_others_us());
    }
    sites_record(exiting);
    if (exiting)
        windows_for_each(record_leftover, nullptr);
}
