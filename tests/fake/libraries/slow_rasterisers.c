/*
 * Holds llvmpipe's threads inside the lock of each fence that they signal, as a busy machine may,
 * and prints how many of those fences were destroyed meanwhile.
 */
#include "tests/apps/lib/check.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/prctl.h>

enum { MOST_THREADS = 32 };

static pthread_cond_t *_Atomic being_signalled[MOST_THREADS];
static _Atomic int threads, destroyed_early;

static int call_next(const char *name, pthread_cond_t *cond)
{
    return ((int (*)(pthread_cond_t *))dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2"))(cond);
}

int pthread_cond_broadcast(pthread_cond_t *cond)
{
    static thread_local int slot = -1;
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    if (!strncmp(name, "llvmpipe-", strlen("llvmpipe-"))) {
        slot = slot < 0 ? threads++ % MOST_THREADS : slot;
        being_signalled[slot] = cond;
        sleep_ms(1);
        being_signalled[slot] = nullptr;
    }
    return call_next("pthread_cond_broadcast", cond);
}

int pthread_cond_destroy(pthread_cond_t *cond)
{
    for (int slot = 0; slot < MOST_THREADS; slot++) {
        destroyed_early += being_signalled[slot] == cond;
        while (being_signalled[slot] == cond)
            sleep_ms(1);
    }
    return call_next("pthread_cond_destroy", cond);
}

__attribute__((destructor)) static void print_count(void)
{
    printf("%d\n", destroyed_early);
}
