#include "shim/base/descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Under 64: growing the table of a threaded process makes the kernel wait for milliseconds. */
enum { HIGH_DESCRIPTOR = 56 };

struct descriptor descriptor_note(int number)
{
    struct statx file;
    if (number < 0 || statx(number, "", AT_EMPTY_PATH, STATX_INO, &file) != 0)
        return (struct descriptor){-1, 0, 0};
    return (struct descriptor){number, (uint64_t)file.stx_dev_major << 32 | file.stx_dev_minor,
                               file.stx_ino};
}

bool descriptor_is_unchanged(const struct descriptor *descriptor)
{
    if (!descriptor->inode)
        return false;
    struct descriptor now = descriptor_note(descriptor->number);
    return now.inode == descriptor->inode && now.device == descriptor->device;
}

struct descriptor descriptor_open(const char *path)
{
    int low = open(path, O_RDONLY | O_CLOEXEC);
    if (low < 0)
        return descriptor_note(-1);
    int high = (int)syscall(SYS_fcntl, low, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR);
    close(low);
    return descriptor_note(high);
}

void descriptor_close(struct descriptor *descriptor)
{
    if (descriptor_is_unchanged(descriptor))
        close(descriptor->number);
    *descriptor = descriptor_note(-1);
}
