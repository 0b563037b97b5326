/* Framebuffer objects, and a description of the one being drawn to. */
#pragma once

#include "shim/gl/debug.h"

struct attachment {
    GLenum point;
    enum object_kind kind;
    GLuint name;
    GLint level;
};

struct target {
    GLuint framebuffer; /* 0 for the window */
    GLuint color_texture;
    bool depth_is_texture;
    GLenum color_format, depth_format; /* 0 if absent, and for the window */
    int width, height, samples;
    uint64_t identity;   /* of its attachments, in this run */
    uint64_t appearance; /* of its formats and label, in any run */
    struct label label;
};

struct framebuffer_bindings {
    GLuint draw, read, renderbuffer;
    bool described, window_may_have_resized;
    struct target target;
};

void framebuffer_bind(struct call *call, GLenum target, GLuint name);
/* Takes a name, or else a target. */
void framebuffer_attach(struct call *call, GLenum target, GLuint name,
                        const struct attachment *attachment);
void framebuffers_deleted(struct call *call, GLsizei count, const GLuint *names);
/* An image that may be attached has changed. */
void framebuffers_invalidate(struct context *context);
const struct target *framebuffer_target(struct context *context);
/* As in "RGBA8+DEPTH24_STENCIL8". */
void target_append_format(const struct target *target, struct buffer *text);
