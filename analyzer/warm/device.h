/* The driver, off screen: a context for each API and window format that recipes ask for. */
#pragma once

#include "analyzer/warm/gl.h"
#include "analyzer/warm/setting.h"

enum { ZEROS_BYTES = 1 << 20 };

struct device {
    EGLDisplay display;
    GHashTable *contexts;
    bool es;      /* these two are of the current context */
    GLuint zeros; /* a buffer of ZEROS_BYTES, bound to every block */
};

bool device_init(struct device *device, GError **error);
/* Also waits for the driver to write its cache. */
void device_finish(struct device *device);
/* `api` is as in a context record, and `window` is a recipe's line of that name, or nullptr. */
bool device_select(struct device *device, const char *api, const struct setting_line *window,
                   GError **error);
