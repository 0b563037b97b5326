/* The app's connections to its display server, known by their sockets. Any thread may ask. */
#pragma once

#include "shim/base/base.h"

/* On an app thread, which has the descriptors. */
void display_find_connections(void);
/* `link` is what /proc shows for a descriptor. */
bool display_is_connection(const char *link);
/* ":0", or nullptr if no local X server is in use. */
const char *display_x11_name(void);
bool display_has_wayland(void);
