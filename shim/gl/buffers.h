/* Buffers: what is bound, how large it is, and how much is uploaded. */
#pragma once

#include "shim/gl/objects.h"

enum { BUFFER_TARGETS = 14, RECENT_BUFFERS = 8 };

struct buffer_bindings {
    GLuint bound[BUFFER_TARGETS];
    GLuint vertex_array;
    int64_t mapped_bytes; /* of the latest mapping, while it lasts and is only for writing */
    struct map elements;  /* each vertex array's element buffer, by its name plus one */
    /* By name, as of a revision of the share group: streaming gives a buffer its size again. */
    struct buffer_size {
        GLuint name;
        uint32_t revision;
        int64_t bytes;
    } recent[RECENT_BUFFERS];
};

GLuint buffer_bound_to(const struct context *context, GLenum target);
void buffer_bind(struct call *call, GLenum target, GLuint name);
void buffers_deleted(struct call *call, GLsizei count, const GLuint *names);
void vertex_array_bind(struct call *call, GLuint name);
void vertex_arrays_deleted(struct call *call, GLsizei count, const GLuint *names);

/* Each takes a name, or else a target. */
void buffer_allocated(struct call *call, GLenum target, GLuint name, int64_t bytes, bool filled);
void buffer_filled(struct call *call, GLenum target, GLuint name, int64_t bytes);
/* UNMEASURED bytes are the whole buffer. */
void buffer_mapped(struct call *call, GLenum target, GLuint name, int64_t bytes, bool for_writing);
