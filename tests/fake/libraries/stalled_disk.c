/* A disk that stands still: while ./stall exists, other threads than the main one cannot append. */
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int fd, const void *buf, size_t n)
{
    while (gettid() != getpid() && lseek(fd, 0, SEEK_END) > 0 && access("stall", F_OK) == 0)
        usleep(1000);
    return syscall(SYS_write, fd, buf, n);
}
