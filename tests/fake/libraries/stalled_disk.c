/* A disk that stands still: writes from any thread but the main one wait while ./stall exists. */
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int fd, const void *buf, size_t n)
{
    while (gettid() != getpid() && access("stall", F_OK) == 0)
        usleep(1000);
    return syscall(SYS_write, fd, buf, n);
}
