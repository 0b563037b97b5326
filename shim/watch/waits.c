#include "shim/watch/waits.h"

#include "shim/base/proc.h"
#include "shim/base/worker.h"
#include "shim/entry/dispatch.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

/* A longer wait is written in parts, so that it is on disk while it lasts. */
static constexpr int64_t LONGEST_WAIT_NS = SECOND;

struct rival {
    int id;
    int64_t cpu_ns;
};

static void add_rival(int id, void *user)
{
    struct waiting *waiting = user;
    struct rival rival = {id, clock_read(thread_cpu_clock(id))};
    if (id != waiting->thread_id)
        buffer_append(&waiting->rivals, &rival, sizeof rival);
}

/* At every sample, because the thread may be gone by the end of the wait. */
static void find_busy_thread(struct waiting *waiting)
{
    const struct rival *rivals = (const struct rival *)waiting->rivals.data;
    for (size_t i = 0; i < waiting->rivals.size / sizeof *rivals; i++) {
        int64_t used_ns = clock_read(thread_cpu_clock(rivals[i].id)) - rivals[i].cpu_ns;
        if (used_ns <= MAX(waiting->busy_cpu_ns, MILLISECOND))
            continue;
        char name[sizeof waiting->busy_name];
        read_thread_file(name, sizeof name, rivals[i].id, "comm");
        if (!strncmp(name, WORKER_PREFIX "w", strlen(WORKER_PREFIX "w")))
            continue;
        waiting->busy_thread = rivals[i].id;
        waiting->busy_cpu_ns = used_ns;
        memcpy(waiting->busy_name, name, sizeof name);
    }
}

static void end_wait(struct waiting *waiting)
{
    if (!waiting->thread_id)
        return;
    RECORD_NOW(wait, .time_us = trace_time_us(waiting->from_ns),
               .duration_us = to_us(waiting->until_ns - waiting->from_ns + TICK_NS / 2),
               .thread = waiting->thread_id, .kind = waiting->sample.kind,
               .busy_thread = waiting->busy_thread,
               .busy_cpu_us = waiting->busy_thread ? to_us(waiting->busy_cpu_ns) : UNMEASURED,
               .busy_name = text_of(waiting->busy_name),
               .call = text_of(hook_names + waiting->call),
               .syscall = text_of(waiting->sample.name), .file = text_of(waiting->sample.file));
    waiting->thread_id = 0;
}

static void begin_wait(struct waiting *waiting, const struct thread_view *view,
                       const struct syscall_sample *sample, int64_t now_ns)
{
    waiting->rivals.size = 0;
    *waiting = (struct waiting){.thread_id = view->id,
                                .call = view->call,
                                .due_ns = view->due_ns,
                                .from_ns = now_ns,
                                .process_cpu_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID),
                                .sample = *sample,
                                .rivals = waiting->rivals};
    if (sample->kind == WAIT_LOCK || sample->kind == WAIT_SLEEP)
        for_each_number_in("/proc/self/task", add_rival, waiting);
}

/* A toolkit's render thread sleeps on a lock while its main thread waits for input. */
static bool waits_for_an_idle_main_thread(const struct waiting *waiting, int64_t now_ns)
{
    if (waiting->sample.kind != WAIT_LOCK || waiting->thread_id == process.pid)
        return false;
    int64_t used_ns = clock_read(CLOCK_PROCESS_CPUTIME_ID) - waiting->process_cpu_ns;
    struct syscall_sample main_thread;
    return used_ns < (now_ns - waiting->from_ns) / 5 + MILLISECOND &&
           syscall_sample(process.pid, &main_thread) && main_thread.kind == WAIT_INPUT;
}

void waiting_sample(struct waiting *waiting, const struct thread_view *view, int64_t now_ns)
{
    struct syscall_sample sample;
    if (!view->due_ns || now_ns < view->due_ns || !syscall_sample(view->id, &sample)) {
        end_wait(waiting);
        return;
    }
    if (view->call && sample.kind == WAIT_INPUT)
        sample.kind = WAIT_OTHER; /* the driver is talking to the display server */
    if (waiting->thread_id != view->id || waiting->due_ns != view->due_ns ||
        waiting->call != view->call || memcmp(&waiting->sample, &sample, sizeof sample) != 0 ||
        now_ns - waiting->from_ns > LONGEST_WAIT_NS) {
        end_wait(waiting);
        begin_wait(waiting, view, &sample, now_ns);
    }
    waiting->until_ns = now_ns;
    find_busy_thread(waiting);
    if (!view->call && sample.kind != WAIT_RUNNING)
        thread_seen_asleep(view, sample.kind == WAIT_INPUT ||
                                     waits_for_an_idle_main_thread(waiting, now_ns));
}
