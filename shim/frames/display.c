#include "shim/frames/display.h"

#include "shim/base/descriptor.h"
#include "shim/base/proc.h"
#include "shim/frames/x11.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>

#define X11_SOCKET "/.X11-unix/X"

static PER_PROCESS struct {
    pthread_mutex_t lock;
    uint64_t sockets[16];
    size_t count;
    char x11_name[16];
    _Atomic bool has_x11, has_wayland;
} display;

static void examine_descriptor(int number, void *)
{
    struct {
        struct sockaddr_un address;
        char terminator;
    } peer = {};
    if (getpeername(number, (struct sockaddr *)&peer.address, &(socklen_t){sizeof peer.address}) ||
        peer.address.sun_family != AF_UNIX)
        return;
    const char *path = peer.address.sun_path + 1; /* an abstract name starts with a zero */
    const char *x11 = strstr(path, X11_SOCKET);
    if (!x11 && !strstr(path, "wayland"))
        return;
    if (x11 && !display.has_x11) {
        snprintf(display.x11_name, sizeof display.x11_name, ":%s", x11 + strlen(X11_SOCKET));
        display.has_x11 = true;
    }
    display.has_wayland |= !x11;
    if (display.count < COUNT_OF(display.sockets))
        display.sockets[display.count++] = descriptor_note(number).inode;
}

void display_find_connections(void)
{
    x11_prepare();
    HOLD(&display.lock);
    display.count = 0;
    for_each_number_in("/proc/thread-self/fd", examine_descriptor, nullptr);
}

bool display_is_connection(const char *link)
{
    if (strncmp(link, "socket:[", strlen("socket:[")) != 0)
        return false;
    uint64_t inode = strtoull(link + strlen("socket:["), nullptr, 10);
    HOLD(&display.lock);
    for (size_t i = 0; i < display.count; i++)
        if (display.sockets[i] == inode)
            return true;
    return false;
}

const char *display_x11_name(void)
{
    return display.has_x11 ? display.x11_name : nullptr;
}

bool display_has_wayland(void)
{
    return display.has_wayland;
}
