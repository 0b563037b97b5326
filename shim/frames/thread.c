#include "shim/frames/thread.h"

#include "shim/base/message.h"
#include "shim/frames/current.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A thread that has not swapped for this long may never do so again. */
static constexpr int64_t WATCH_LIMIT_NS = 10 * SECOND;

enum { MAX_THREADS = 256 };

thread_local struct thread *this_thread;

static PER_PROCESS struct {
    pthread_mutex_t lock;
    _Atomic(struct thread *) slots[MAX_THREADS];
    _Atomic bool cannot_record;
} threads;

static pthread_key_t exit_key;

static void thread_exiting(void *user)
{
    struct thread *thread = user;
    if (thread != this_thread)
        return; /* from before a fork */
    current_abandon(thread);
    meter_finish(&thread->meter);
    this_thread = nullptr;
    *thread->call = 0;
    thread->due_ns = 0;
    thread->id = 0;
    process_thread_left();
}

static void create_exit_key(void)
{
    pthread_key_create(&exit_key, thread_exiting);
}

static struct thread *take_slot(struct ring *ring)
{
    HOLD(&threads.lock);
    int slot = 0;
    while (slot < MAX_THREADS && threads.slots[slot] && threads.slots[slot]->id)
        slot++;
    if (slot == MAX_THREADS) {
        record_limit("more than 256 threads use GL at once; the others are not traced");
        return nullptr;
    }
    struct thread *thread = threads.slots[slot];
    if (!thread) {
        if (!(thread = calloc(1, sizeof *thread)))
            return nullptr;
        thread->call =
            slot < RING_THREADS ? &ring->header->threads[slot].call : &thread->unshared_call;
        threads.slots[slot] = thread;
    }
    thread->id = (int)syscall(SYS_gettid);
    if (slot < RING_THREADS)
        ring->header->threads[slot].id = thread->id;
    return thread;
}

COLD struct thread *thread_join(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (this_thread || threads.cannot_record || !process_is_traced())
        return this_thread;
    process_thread_joined();
    message_flush();
    threads.cannot_record = !recorder_ring();
    struct thread *thread = threads.cannot_record ? nullptr : take_slot(recorder_ring());
    if (!thread) {
        process_thread_left();
        return nullptr;
    }
    pthread_once(&once, create_exit_key);
    pthread_setspecific(exit_key, thread);
    char name[17] = "";
    prctl(PR_GET_NAME, name);
    RECORD_NOW(thread, thread->id, text_of(name));
    thread->overdraw = (struct overdraw_thread){};
    meter_init(&thread->meter);
    work_restart(thread, clock_now());
    return this_thread = thread;
}

struct thread *thread_in_slot(int slot)
{
    return slot < MAX_THREADS ? threads.slots[slot] : nullptr;
}

void threads_forget(void)
{
    for (int slot = 0; thread_in_slot(slot); slot++)
        meter_finish(&threads.slots[slot]->meter);
    this_thread = nullptr;
}

bool thread_view(int slot, int64_t now_ns, struct thread_view *view)
{
    struct thread *thread = thread_in_slot(slot);
    if (!thread)
        return false;
    *view = (struct thread_view){thread,
                                 thread->id,
                                 PEEK(thread->window_id),
                                 PEEK(*thread->call),
                                 PEEK(thread->draws) + PEEK(thread->timed_calls),
                                 PEEK(thread->due_ns)};
    if (now_ns - view->due_ns > WATCH_LIMIT_NS)
        view->due_ns = 0;
    return true;
}

void thread_seen_asleep(const struct thread_view *view, bool idle)
{
    view->thread->times_seen_asleep++;
    view->thread->times_seen_idle += idle;
}
