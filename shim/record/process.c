#include "shim/record/process.h"

#include "shim/base/message.h"
#include "shim/base/worker.h"
#include "shim/entry/libraries.h"
#include "shim/frames/thread.h"
#include "shim/frames/x11.h"
#include "shim/record/recorder.h"
#include "shim/record/writer.h"
#include "shim/watch/watchdog.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

struct process process;

static const char *rejected[OPTION_COUNT];
static pthread_key_t main_thread_key;
static bool is_first_copy;
static thread_local bool thread_is_ending __attribute__((tls_model("initial-exec")));

static PER_PROCESS struct {
    pthread_mutex_t lock;
    int gl_threads;
    bool main_has_left, has_started;
} life;

int __cxa_thread_atexit_impl(void destructor(void *), void *object, void *in_library);
extern char __start_gputrace_per_process[] __attribute__((visibility("hidden")));
extern char __stop_gputrace_per_process[] __attribute__((visibility("hidden")));

/* Copied, because apps overwrite their environment to set a process title. */
static char *variable(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? strdup(value) : nullptr;
}

static void read_options(void)
{
    options_init(&process.options);
    for (int id = 0; id < OPTION_COUNT; id++) {
        char *value = variable(option_variable(id).name);
        if (value && !options_set(&process.options, id, value))
            rejected[id] = value;
    }
}

/* Held back until there is GL, or every shell in a launch chain would repeat them. */
static void report_rejected_options(void)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        if (rejected[id])
            message("%s=%s is not valid: %s takes %s; using the default", option_variable(id).name,
                    rejected[id], option_table[id].name, option_table[id].accepts);
}

static char *find_state_folder(void)
{
    const char *state = secure_getenv("XDG_STATE_HOME"), *home = secure_getenv("HOME");
    struct buffer path = {};
    if (state && *state == '/')
        buffer_printf(&path, "%s/gputrace", state);
    else if (home && *home)
        buffer_printf(&path, "%s/.local/state/gputrace", home);
    return (char *)path.data;
}

static void start_clock(void)
{
    process.pid = getpid();
    process.started_ns = clock_now();
}

static void restart_in_child(void)
{
    int saved_errno = errno;
    recorder_let_go();
    threads_forget();
    memset(__start_gputrace_per_process, 0,
           (uintptr_t)__stop_gputrace_per_process - (uintptr_t)__start_gputrace_per_process);
    start_clock();
    pthread_setspecific(main_thread_key, &life);
    errno = saved_errno;
}

static void stop_workers_if_alone(void)
{
    if (life.gl_threads || !life.main_has_left)
        return;
    x11_stop();
    watchdog_stop();
    writer_pause();
}

static void main_thread_left(void *)
{
    HOLD(&life.lock);
    life.main_has_left = true;
    stop_workers_if_alone();
}

static void initialize(void)
{
    int saved_errno = errno;
    is_first_copy = library_is_shim(libc_dlsym(RTLD_DEFAULT, "gputrace_hint"));
    libc_function(&process.localtime_r, "localtime_r");
    start_clock();
    read_options();
    process.start_folder = getcwd(nullptr, 0);
    process.state_folder = find_state_folder();
    process.run_list = variable("GPUTRACE_RUN_LIST");
    message_init();
    workers_init();
    pthread_key_create(&main_thread_key, main_thread_left);
    pthread_atfork(nullptr, nullptr, restart_in_child);
    errno = saved_errno;
}

/* Another library's constructor may use GL before ours has run. */
bool process_is_traced(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize);
    return is_first_copy;
}

static void note_ending(void *)
{
    thread_is_ending = true;
}

bool process_thread_is_ending(void)
{
    return thread_is_ending;
}

void process_thread_joined(void)
{
    /* exit runs a thread's destructors before any atexit handler, the driver's included. */
    __cxa_thread_atexit_impl(note_ending, nullptr, &process);
    HOLD(&life.lock);
    life.gl_threads++;
    if (!life.has_started)
        report_rejected_options();
    life.has_started = true;
    if (writer_start())
        watchdog_start();
}

void process_thread_left(void)
{
    HOLD(&life.lock);
    life.gl_threads--;
    stop_workers_if_alone();
}

__attribute__((constructor)) static void loaded(void)
{
    if (process_is_traced())
        pthread_setspecific(main_thread_key, &life);
}

/* No GL here: the display may be closed, and other threads may still be drawing. */
__attribute__((destructor)) static void exiting(void)
{
    /* A child of vfork or of a raw clone has not passed through restart_in_child. */
    if (!life.has_started || process.pid != getpid())
        return;
    /* A signal handler may call exit from the middle of a hook. */
    writer_finish(this_thread && *this_thread->call);
    message_flush();
}
