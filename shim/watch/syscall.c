#include "shim/watch/syscall.h"

#include "shim/base/proc.h"
#include "shim/frames/display.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What a call's first arguments are. */
enum subject { NOTHING, DESCRIPTOR, PATH, PATH_AT, POLL_LIST, SELECT_SET, EPOLL };

#define CALL(name, kind, subject) {SYS_##name, kind, subject, #name}

static const struct known_call {
    long number;
    enum wait_kind kind;
    enum subject subject;
    char name[24];
} known_calls[] = {
    CALL(nanosleep, WAIT_SLEEP, NOTHING),
    CALL(clock_nanosleep, WAIT_SLEEP, NOTHING),
    CALL(pause, WAIT_SLEEP, NOTHING),
    CALL(sched_yield, WAIT_RUNNING, NOTHING),
    CALL(futex, WAIT_LOCK, NOTHING),
    CALL(flock, WAIT_LOCK, DESCRIPTOR),
    CALL(fcntl, WAIT_LOCK, DESCRIPTOR),
    CALL(read, WAIT_IO, DESCRIPTOR),
    CALL(write, WAIT_IO, DESCRIPTOR),
    CALL(pread64, WAIT_IO, DESCRIPTOR),
    CALL(pwrite64, WAIT_IO, DESCRIPTOR),
    CALL(readv, WAIT_IO, DESCRIPTOR),
    CALL(writev, WAIT_IO, DESCRIPTOR),
    CALL(preadv, WAIT_IO, DESCRIPTOR),
    CALL(pwritev, WAIT_IO, DESCRIPTOR),
    CALL(fsync, WAIT_IO, DESCRIPTOR),
    CALL(fdatasync, WAIT_IO, DESCRIPTOR),
    CALL(fallocate, WAIT_IO, DESCRIPTOR),
    CALL(ftruncate, WAIT_IO, DESCRIPTOR),
    CALL(close, WAIT_IO, DESCRIPTOR),
    CALL(getdents64, WAIT_IO, DESCRIPTOR),
    CALL(recvfrom, WAIT_IO, DESCRIPTOR),
    CALL(recvmsg, WAIT_IO, DESCRIPTOR),
    CALL(sendto, WAIT_IO, DESCRIPTOR),
    CALL(sendmsg, WAIT_IO, DESCRIPTOR),
    CALL(connect, WAIT_IO, DESCRIPTOR),
    CALL(msync, WAIT_IO, NOTHING),
    CALL(sync, WAIT_IO, NOTHING),
    CALL(open, WAIT_IO, PATH),
    CALL(rename, WAIT_IO, PATH),
    CALL(unlink, WAIT_IO, PATH),
    CALL(mkdir, WAIT_IO, PATH),
    CALL(access, WAIT_IO, PATH),
    CALL(openat, WAIT_IO, PATH_AT),
    CALL(statx, WAIT_IO, PATH_AT),
    CALL(poll, WAIT_IO, POLL_LIST),
    CALL(ppoll, WAIT_IO, POLL_LIST),
    CALL(pselect6, WAIT_IO, SELECT_SET),
    CALL(epoll_wait, WAIT_IO, EPOLL),
    CALL(epoll_pwait, WAIT_IO, EPOLL),
    CALL(ioctl, WAIT_OTHER, DESCRIPTOR),
    CALL(wait4, WAIT_OTHER, NOTHING),
    CALL(waitid, WAIT_OTHER, NOTHING),
    CALL(mmap, WAIT_OTHER, NOTHING),
    CALL(munmap, WAIT_OTHER, NOTHING),
    CALL(restart_syscall, WAIT_SLEEP, NOTHING),
#if defined(__x86_64__)
    CALL(select, WAIT_IO, SELECT_SET),
    CALL(newfstatat, WAIT_IO, PATH_AT),
#else
    CALL(_newselect, WAIT_IO, SELECT_SET),
    CALL(futex_time64, WAIT_LOCK, NOTHING),
    CALL(ppoll_time64, WAIT_IO, POLL_LIST),
    CALL(clock_nanosleep_time64, WAIT_SLEEP, NOTHING),
#endif
};

enum { MAX_WATCHED = 64 };

/* Through the kernel, because the thread may have freed it by now. Returns the bytes read. */
static size_t read_memory(void *to, size_t size, uint64_t address)
{
    int memory = open("/proc/thread-self/mem", O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return 0;
    ssize_t got = pread(memory, to, size, (off_t)address);
    close(memory);
    return MAX(got, 0);
}

static void name_descriptor(int thread_id, int descriptor, struct syscall_sample *sample)
{
    char link[64];
    snprintf(link, sizeof link, "/proc/self/task/%d/fd/%d", thread_id, descriptor);
    memset(sample->file, 0, sizeof sample->file);
    (void)!readlink(link, sample->file, sizeof sample->file - 1);
}

static void read_path(uint64_t address, struct syscall_sample *sample)
{
    char path[sizeof sample->file] = "";
    read_memory(path, sizeof path - 1, address);
    memcpy(sample->file, path, strlen(path)); /* what follows it is not ours to keep */
}

static int list_watched(int thread_id, enum subject subject, const uint64_t *arguments,
                        int *watched)
{
    int count = 0;
    if (subject == POLL_LIST) {
        struct pollfd list[MAX_WATCHED];
        size_t size =
            read_memory(list, MIN(arguments[1], MAX_WATCHED) * sizeof *list, arguments[0]);
        for (size_t i = 0; i < size / sizeof *list; i++)
            watched[count++] = list[i].fd;
    } else if (subject == SELECT_SET) {
        uint8_t set[128];
        size_t bits = MIN(arguments[0], 8 * read_memory(set, sizeof set, arguments[1]));
        for (size_t i = 0; i < MIN(bits, 8 * sizeof set) && count < MAX_WATCHED; i++)
            if (set[i / 8] >> i % 8 & 1)
                watched[count++] = (int)i;
    } else {
        char file[32], info[4096];
        snprintf(file, sizeof file, "fdinfo/%d", (int)arguments[0]);
        char *at = read_thread_file(info, sizeof info, thread_id, file);
        while (count < MAX_WATCHED && (at = strstr(at, "tfd:")))
            watched[count++] = (int)strtol(at + strlen("tfd:"), &at, 10);
    }
    return count;
}

static void classify_poll(int thread_id, enum subject subject, const uint64_t *arguments,
                          struct syscall_sample *sample)
{
    int watched[MAX_WATCHED], count = list_watched(thread_id, subject, arguments, watched);
    if (!count)
        sample->kind = WAIT_SLEEP;
    while (count-- && sample->kind != WAIT_INPUT) {
        name_descriptor(thread_id, watched[count], sample);
        if (display_is_connection(sample->file))
            sample->kind = WAIT_INPUT;
    }
}

static void describe(int thread_id, const struct known_call *call, const uint64_t *arguments,
                     struct syscall_sample *sample)
{
    sample->kind = call->kind;
    memcpy(sample->name, call->name, strlen(call->name));
    if (call->subject == DESCRIPTOR)
        name_descriptor(thread_id, (int)arguments[0], sample);
    else if (call->subject == PATH || call->subject == PATH_AT)
        read_path(arguments[call->subject == PATH_AT], sample);
    else if (call->subject != NOTHING)
        classify_poll(thread_id, call->subject, arguments, sample);
}

bool syscall_sample(int thread_id, struct syscall_sample *sample)
{
    char line[256], *at;
    memset(sample, 0, sizeof *sample);
    long number = strtol(read_thread_file(line, sizeof line, thread_id, "syscall"), &at, 10);
    if (at == line)
        return *line; /* "running" */
    uint64_t arguments[2];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = strtoull(at, &at, 16);
    for (size_t i = 0; i < COUNT_OF(known_calls); i++) {
        if (known_calls[i].number == number) {
            describe(thread_id, &known_calls[i], arguments, sample);
            return true;
        }
    }
    /* Blocked outside any system call is a page fault. */
    sample->kind = number < 0 ? WAIT_IO : WAIT_OTHER;
    if (number < 0)
        snprintf(sample->name, sizeof sample->name, "page fault");
    else
        snprintf(sample->name, sizeof sample->name, "system call %d", (int)number);
    return true;
}
