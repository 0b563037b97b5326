#include "analyzer/warm/gl.h"

#include <dlfcn.h>

enum { MOST_ERROR_FLAGS = 16 };

struct egl_functions egl;
struct gl_functions gl;

bool gl_load(GError **error)
{
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    PFNEGLGETPROCADDRESSPROC find = library ? dlsym(library, "eglGetProcAddress") : nullptr;
    if (!find)
        return error_set(error, "warm needs EGL (Debian's libegl1): %s", dlerror());
#define X(name)                                    \
    if (!(egl.name = dlsym(library, "egl" #name))) \
        return error_set(error, "warm needs EGL 1.5, and libEGL has no egl" #name);
    EGL_FUNCTIONS(X)
#undef X
#define X(name) gl.name = (typeof(gl.name))find("gl" #name);
    GL_FUNCTIONS(X)
#undef X
    return true;
}

GLenum gl_take_error(void)
{
    GLenum first = gl.GetError();
    /* A lost context reports its error for ever. */
    for (int i = 0; first && i < MOST_ERROR_FLAGS && gl.GetError(); i++)
        continue;
    return first;
}
