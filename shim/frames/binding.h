/* The arguments of a make-current call, in either window system. */
#pragma once

#include "shim/entry/dispatch.h"

enum window_system { SYSTEM_GLX, SYSTEM_EGL, SYSTEM_NONE };

struct binding {
    enum window_system system;
    void *display;
    uintptr_t surface; /* 0 for none */
    void *context;     /* nullptr for none */
};

struct call;
