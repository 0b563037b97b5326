/* forks CASE: draws 10 frames, does something to its process, and draws 10 more. */
#include "tests/fake/app.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <ucontext.h>

/* Long enough for the writer to have woken. */
enum { FLUSH_MS = 300 };

static struct fake_app app;

static void in_child(void work(void))
{
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
        work();
        exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void nothing(void)
{
}

static void become_true(void)
{
    execlp("true", "true", nullptr);
}

static void render(void)
{
    app = fake_open();
    fake_frames(&app, 7);
}

static void keep_drawing(void)
{
    fake_frames(&app, 7);
}

static void child_exits(void)
{
    in_child(nothing);
}

static void child_execs(void)
{
    in_child(become_true);
}

static void child_renders(void)
{
    in_child(render);
}

static void child_keeps_the_context(void)
{
    in_child(keep_drawing);
}

static void *fork_often(void *done)
{
    for (double end = now_ms() + FLUSH_MS; now_ms() < end;)
        in_child(nothing);
    *(_Atomic int *)done = 1;
    return nullptr;
}

/* The forks land while this thread is in hooks, and while the writer writes. */
static void forks_during_writes(void)
{
    static _Atomic int done;
    pthread_t thread;
    long frames = 0;
    CHECK(pthread_create(&thread, nullptr, fork_often, (void *)&done) == 0);
    for (; !done; frames += 10) {
        fake_frames(&app, 10);
        sleep_ms(0.5);
    }
    pthread_join(thread, nullptr);
    printf("%ld\n", frames + 20);
}

static void on_fiber(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 256, 256);
    fake_frames(&app, 10);
    exit(0);
}

/* As some coroutine libraries do, it leaves no real return address at the end of the stack. */
static void moves_to_a_fiber(void)
{
    static char stack[1 << 18];
    ucontext_t fiber;
    CHECK(getcontext(&fiber) == 0);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&fiber, on_fiber, 0);
    *(uint64_t *)fiber.uc_mcontext.gregs[REG_RSP] = 0xdeaddeaddeaddead;
    setcontext(&fiber);
}

static void execs_itself(void)
{
    execl("/proc/self/exe", "forks", "child_exits", nullptr);
}

static void changes_folder(void)
{
    CHECK(chdir("/") == 0);
    sleep_ms(FLUSH_MS);
}

/* Its own files take the numbers that it closed, and must stay empty and open. */
static void closes_descriptors(void)
{
    enum { FILES = 16 };
    sleep_ms(FLUSH_MS);
    closefrom(3);
    for (int i = 0; i < FILES; i++)
        CHECK(open("own", O_RDWR | O_CREAT, 0600) >= 0);
    fake_frames(&app, 10);
    CHECK(system("$WHILE_CLOSED") == 0); // NOLINT(cert-env33-c,*-processor): its own command
    sleep_ms(FLUSH_MS);
    struct stat own;
    CHECK(stat("own", &own) == 0 && own.st_size == 0);
    in_child(nothing);
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {
        CASE(child_exits),         CASE(child_execs),
        CASE(child_renders),       CASE(child_keeps_the_context),
        CASE(forks_during_writes), CASE(execs_itself),
        CASE(moves_to_a_fiber),    CASE(changes_folder),
        CASE(closes_descriptors),  {0}};
    app = fake_open();
    fake_frames(&app, 10);
    run_case(cases, argc, argv);
    fake_frames(&app, 10);
    return 0;
}
