#include "analyzer/warm/workers.h"

#include "analyzer/common/terminal.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORKERS = 8, POLL_US = 5000, PATIENCE_S = 120 };

struct shared {
    _Atomic size_t next, done;
    _Atomic bool has_renderer, has_failure;
    char renderer[sizeof((struct results *)0)->renderer], failure[300];
    struct worker {
        pid_t pid;
        int64_t started_us;
        struct outcome *_Atomic latest;
    } workers[MOST_WORKERS];
    struct outcome outcomes[];
};

struct crew {
    const GArray *jobs;
    const struct trace *trace;
    struct shared *shared;
};

static void fail(struct shared *shared, const char *why)
{
    if (!atomic_exchange(&shared->has_failure, true))
        g_strlcpy(shared->failure, why, sizeof shared->failure);
}

static void work(const struct crew *crew, struct worker *worker)
{
    struct shared *shared = crew->shared;
    struct device device;
    GError *error = nullptr;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!device_init(&device, &error)) {
        fail(shared, error->message);
        return;
    }
    for (size_t i; (i = shared->next++) < crew->jobs->len; shared->done++) {
        struct outcome *outcome = &shared->outcomes[i];
        outcome->progress_us = g_get_monotonic_time();
        worker->latest = outcome;
        job_do(&g_array_index(crew->jobs, struct job, i), crew->trace, &device, outcome);
        const char *renderer = outcome->linked ? (const char *)gl.GetString(GL_RENDERER) : nullptr;
        if (renderer && !atomic_exchange(&shared->has_renderer, true))
            g_strlcpy(shared->renderer, renderer, sizeof shared->renderer);
        outcome->done = true;
    }
    device_finish(&device);
}

static void start(const struct crew *crew, struct worker *worker)
{
    worker->started_us = g_get_monotonic_time();
    worker->latest = nullptr;
    pid_t pid = fork();
    if (!pid) {
        work(crew, worker);
        _exit(0);
    }
    worker->pid = MAX(pid, 0);
    if (pid < 0)
        fail(crew->shared, g_strerror(errno));
}

static void note_death(struct shared *shared, struct outcome *outcome, int status, bool hung)
{
    g_autofree char *how =
        hung ? g_strdup_printf("the driver made no progress for %d s", PATIENCE_S)
             : g_strdup_printf("the driver crashed (%s)",
                               WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it exited");
    if (!outcome) {
        fail(shared, how);
    } else if (!outcome->done) {
        g_strlcpy(outcome->problem, how, sizeof outcome->problem);
        shared->done++;
    }
}

/* True while it runs. */
static bool look_after(const struct crew *crew, struct worker *worker)
{
    struct shared *shared = crew->shared;
    if (worker->pid) {
        const struct outcome *latest = worker->latest;
        int64_t since_us = latest ? latest->progress_us : worker->started_us;
        bool hung = g_get_monotonic_time() - since_us > PATIENCE_S * G_TIME_SPAN_SECOND;
        int status = 0;
        if (hung)
            kill(worker->pid, SIGKILL);
        if (!waitpid(worker->pid, &status, hung ? 0 : WNOHANG))
            return true;
        worker->pid = 0;
        if (status || worker->latest || shared->next < crew->jobs->len)
            note_death(shared, worker->latest, status, hung);
    }
    if (shared->next < crew->jobs->len && !shared->has_failure)
        start(crew, worker);
    return worker->pid;
}

bool workers_run(const GArray *jobs, const struct trace *trace, struct results *results,
                 GError **error)
{
    size_t size = sizeof(struct shared) + jobs->len * sizeof(struct outcome);
    struct shared *shared =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return error_set(error, "cannot start workers: %s", g_strerror(errno));
    size_t count = MIN(MIN(g_get_num_processors(), MOST_WORKERS), jobs->len);
    signal(SIGCHLD, SIG_DFL);
    for (bool running = true; running; g_usleep(POLL_US)) {
        running = false;
        for (size_t i = 0; i < count; i++)
            running |= look_after(&(struct crew){jobs, trace, shared}, &shared->workers[i]);
        progress_show("Warming programs", (double)shared->done, jobs->len);
    }
    progress_clear();
    g_strlcpy(results->renderer, shared->renderer, sizeof results->renderer);
    results->outcomes = g_memdup2(shared->outcomes, jobs->len * sizeof(struct outcome));
    bool finished = shared->done >= jobs->len || error_set(error, "%s", shared->failure);
    munmap(shared, size);
    return finished;
}
