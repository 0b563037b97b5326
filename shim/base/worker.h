/*
 * A thread of the shim's own. It takes no signals, and has an empty descriptor table of its own,
 * so the app can neither close its files nor be given other numbers because of them.
 */
#pragma once

#include "shim/base/base.h"

struct worker {
    void (*run)(void);
    const char *name;
    pthread_t thread;
    _Atomic bool started;
    _Atomic bool stopping; /* `run` returns soon after this is set */
};

#define WORKER_PREFIX "gputrace-"

/* At load, before the app has pinned any thread. */
void workers_init(void);
bool worker_start(struct worker *worker, const char *name, void run(void));
/* Waits for it to end. It may be started again. */
void worker_stop(struct worker *worker);

/* A flag that one thread waits for. It starts zeroed; raising it is safe in a signal handler. */
struct wakeup {
    _Atomic uint32_t raised;
};

void wakeup_raise(struct wakeup *wakeup);
/* Lowers it again. False on timeout. */
bool wakeup_wait(struct wakeup *wakeup, int64_t timeout_ns);
