/* endings CASE: draws 50 frames, and then meets a signal or ends in some way. */
#include "tests/fake/app.h"

#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>

static struct fake_app app;
static sigjmp_buf recovery;

static void lists_handlers(void)
{
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction action;
        if (sigaction(number, nullptr, &action) == 0)
            printf("%d %d %d\n", number, action.sa_handler == SIG_DFL,
                   sigismember(&blocked, number));
    }
}

static void recover(int number)
{
    siglongjmp(recovery, number);
}

static void recovers_from_signals(void)
{
    signal(SIGSEGV, recover);
    signal(SIGPWR, recover);
    if (!sigsetjmp(recovery, 1))
        glGetIntegerv(GL_MAJOR_VERSION, (GLint *)16);
    if (!sigsetjmp(recovery, 1))
        CHECK(kill(getpid(), SIGPWR) != 0);
    fake_frames(&app, 10);
}

static void close_and_exit(int number)
{
    eglMakeCurrent(app.display, nullptr, nullptr, nullptr);
    eglDestroyContext(app.display, app.context);
    _exit(number);
}

/* As ioquake3 does. Most of this loop's time is spent under the shim's locks. */
static void closes_gl_in_a_handler(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = close_and_exit}, nullptr);
    ualarm(5000, 0);
    for (GLuint name = 0;; name++)
        glBindTexture(GL_TEXTURE_2D, 1 + name % 2);
}

/* Any other thread with the signal unblocked would take it, and die of it. */
static void waits_for_a_signal(void)
{
    sigset_t set;
    int number = 0;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, nullptr);
    kill(getpid(), SIGTERM);
    sleep_ms(20);
    CHECK(sigwait(&set, &number) == 0 && number == SIGTERM);
}

static void *swap_forever(void *started)
{
    struct fake_app other = fake_open();
    fake_frames(&other, 1);
    sem_post(started);
    for (;;) {
        fake_frames(&other, 10);
        sleep_ms(0.01);
    }
    return nullptr;
}

static void exits_while_another_swaps(void)
{
    static sem_t started;
    pthread_t thread;
    sem_init(&started, 0, 0);
    CHECK(pthread_create(&thread, nullptr, swap_forever, &started) == 0);
    sem_wait(&started);
    exit(3);
}

static bool swap_at_exit;

static void last_swap(void)
{
    fake_frames(&app, swap_at_exit);
}

static void swaps_from_atexit(void)
{
    swap_at_exit = true;
}

static void ends_main_thread(void)
{
    pthread_exit(nullptr);
}

static void exit_now(int number)
{
    exit(number); // NOLINT(bugprone-signal-handler,cert-*): games do this
}

static void exits_from_a_handler(void)
{
    signal(SIGALRM, exit_now);
    ualarm(2000, 0);
    for (;;)
        fake_frames(&app, 1);
}

static void exits_at_once(void)
{
    _exit(4);
}

static void crashes_in_gl(void)
{
    glGenBuffers(1, (GLuint *)16);
}

/* With a hung GPU the finish does not return, and the test sends a signal. */
static void finishes(void)
{
    glDrawArrays(GL_POINTS, 0, 1);
    signal(SIGINT, SIG_DFL);
    printf("%d\n", getpid());
    fflush(stdout);
    glFinish();
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {CASE(lists_handlers),
                                             CASE(recovers_from_signals),
                                             CASE(waits_for_a_signal),
                                             CASE(exits_while_another_swaps),
                                             CASE(swaps_from_atexit),
                                             CASE(ends_main_thread),
                                             CASE(exits_from_a_handler),
                                             CASE(closes_gl_in_a_handler),
                                             CASE(exits_at_once),
                                             CASE(crashes_in_gl),
                                             CASE(finishes),
                                             {0}};
    /* Before any GL, so that it runs after whatever GL registers. */
    CHECK(atexit(last_swap) == 0);
    app = fake_open();
    fake_frames(&app, 50);
    return run_case(cases, argc, argv);
}
