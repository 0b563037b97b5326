/* What a context supports, and the GL functions that the shim calls for itself. */
#pragma once

#include "shim/frames/binding.h"

#include <GL/gl.h>
#include <GL/glext.h>

#define GL_GPU_DISJOINT_EXT 0x8FBB

/* X(name, result, parameters). GLES has the timer functions only with the suffix EXT. */
#define GL_TIMER_FUNCTIONS(X)                              \
    X(GenQueries, void, (GLsizei, GLuint *))               \
    X(DeleteQueries, void, (GLsizei, const GLuint *))      \
    X(QueryCounter, void, (GLuint, GLenum))                \
    X(GetQueryiv, void, (GLenum, GLenum, GLint *))         \
    X(GetQueryObjectuiv, void, (GLuint, GLenum, GLuint *)) \
    X(GetQueryObjectui64v, void, (GLuint, GLenum, GLuint64 *))
#define GL_OTHER_FUNCTIONS(X)                                                       \
    X(GetString, const GLubyte *, (GLenum))                                         \
    X(GetStringi, const GLubyte *, (GLenum, GLuint))                                \
    X(GetIntegerv, void, (GLenum, GLint *))                                         \
    X(GetInteger64v, void, (GLenum, GLint64 *))                                     \
    X(GetFramebufferAttachmentParameteriv, void, (GLenum, GLenum, GLenum, GLint *)) \
    X(Flush, void, (void))                                                          \
    X(BindBuffer, void, (GLenum, GLuint))                                           \
    X(FenceSync, GLsync, (GLenum, GLbitfield))                                      \
    X(ClientWaitSync, GLenum, (GLsync, GLbitfield, GLuint64))                       \
    X(DeleteSync, void, (GLsync))                                                   \
    X(GetShaderInfoLog, void, (GLuint, GLsizei, GLsizei *, GLchar *))               \
    X(GetProgramInfoLog, void, (GLuint, GLsizei, GLsizei *, GLchar *))

struct gl_api {
    bool es, core, threaded;
    bool drains_at_swap;     /* threaded, and every swap waits for the thread in any case */
    bool has_raster_threads; /* of llvmpipe, which else rasterises inside a flush */
    bool has_timer, has_fences, flushes_on_release;
    int version;   /* 45 for 4.5 */
    char name[32]; /* "GL 4.5 core" */
    /* Gives a pointer for any name: only `version` and the extensions prove support. */
    void *(*get_proc_address)(const char *name);
    unsigned (*eglQuerySurface)(void *display, void *surface, int32_t attribute, int32_t *value);
#define X(name, result, parameters) result(*name) parameters;
    GL_TIMER_FUNCTIONS(X)
    GL_OTHER_FUNCTIONS(X)
#undef X
};

/* For the current context, which `real` has just made current. Raises no GL error. */
void gl_api_load(struct gl_api *gl, enum window_system system, hook_function real);
bool gl_api_has_extension(const struct gl_api *gl, const char *name);
/* Never nullptr. */
const char *gl_api_string(const struct gl_api *gl, GLenum name);
