/* What the app is drawing into, as the driver tells it. */
#pragma once

#include "shim/gl/api.h"

struct destination {
    uint64_t color, depth; /* name the images in any context; 0 for none */
    GLenum depth_format;
    GLbitfield buffers; /* GL_DEPTH_BUFFER_BIT and GL_STENCIL_BUFFER_BIT, if attached */
    int width, height, samples;
    bool can_be_copied; /* a canvas can stand in for it */
};

struct studio;
struct thread;

/* False if it is incomplete, so that nothing will be drawn. */
bool destination_describe(const struct studio *studio, const struct thread *thread,
                          struct destination *out);
GLint attachment_value(const struct studio *studio, GLenum target, GLenum attachment, GLenum name);
