#include "shim/base/worker.h"

#include "shim/base/clock.h"

#include <linux/close_range.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static cpu_set_t first_cores;

void workers_init(void)
{
    sched_getaffinity(0, sizeof first_cores, &first_cores);
}

/* A render thread may be pinned to a core, or real-time; its workers must not compete with it. */
static void leave_creators_schedule(void)
{
    sched_setaffinity(0, sizeof first_cores, &first_cores);
    int policy = sched_getscheduler(0);
    if (policy == SCHED_FIFO || policy == SCHED_RR)
        sched_setscheduler(0, SCHED_OTHER, &(struct sched_param){});
}

static void *run_worker(void *user)
{
    struct worker *worker = user;
    prctl(PR_SET_NAME, worker->name);
    syscall(SYS_close_range, 0, ~0U, CLOSE_RANGE_UNSHARE);
    leave_creators_schedule();
    worker->run();
    return nullptr;
}

bool worker_start(struct worker *worker, const char *name, void run(void))
{
    if (worker->started)
        return true;
    *worker = (struct worker){.run = run, .name = name};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    worker->started = pthread_create(&worker->thread, nullptr, run_worker, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return worker->started;
}

void worker_stop(struct worker *worker)
{
    worker->stopping = true;
    if (atomic_exchange(&worker->started, false))
        pthread_join(worker->thread, nullptr);
}

/* A futex, because a semaphore's timeout follows the wall clock before glibc 2.30. */
void wakeup_raise(struct wakeup *wakeup)
{
    if (!atomic_exchange(&wakeup->raised, 1))
        syscall(SYS_futex, &wakeup->raised, FUTEX_WAKE_PRIVATE, 1);
}

bool wakeup_wait(struct wakeup *wakeup, int64_t timeout_ns)
{
    int64_t deadline = clock_now() + timeout_ns;
    while (!atomic_exchange(&wakeup->raised, 0)) {
        int64_t left = deadline - clock_now();
        if (left <= 0)
            return false;
        struct timespec timeout = timespec_of(left);
        syscall(SYS_futex, &wakeup->raised, FUTEX_WAIT_PRIVATE, 0, &timeout);
    }
    return true;
}
