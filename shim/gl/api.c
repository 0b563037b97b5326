#include "shim/gl/api.h"

#include "shim/base/proc.h"
#include "shim/entry/libraries.h"

#include <dlfcn.h>
#include <stdio.h>

const char *gl_api_string(const struct gl_api *gl, GLenum name)
{
    const GLubyte *string = gl->GetString ? gl->GetString(name) : nullptr;
    return string ? (const char *)string : "";
}

bool gl_api_has_extension(const struct gl_api *gl, const char *name)
{
    /* The single string is an error in core contexts. */
    if (gl->version >= 30 && !gl->es) {
        GLint count = 0;
        gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
        while (count-- > 0)
            if (text_is(text_of((const char *)gl->GetStringi(GL_EXTENSIONS, count)), name))
                return true;
        return false;
    }
    for (struct text rest = text_of(gl_api_string(gl, GL_EXTENSIONS)), one;
         text_split(&rest, ' ', &one);)
        if (text_is(one, name))
            return true;
    return false;
}

/* From the system's library if there is one, so that other preloads do not see our calls. */
static void *window_system_function(enum window_system system, hook_function real, const char *name)
{
    void *found = library_symbol(system == SYSTEM_EGL ? "libEGL.so.1" : "libGLX.so.0", name);
    if (!found)
        found = library_symbol_near((void *)real, name);
    return found ? found : library_search(name);
}

static void load_functions(struct gl_api *gl)
{
#define X(name, result, parameters) gl->name = gl->get_proc_address("gl" #name);
    GL_TIMER_FUNCTIONS(X)
    GL_OTHER_FUNCTIONS(X)
#undef X
}

static void read_version(struct gl_api *gl)
{
    const char *text = gl_api_string(gl, GL_VERSION);
    const char *digits = text + strcspn(text, "0123456789");
    gl->es = !strncmp(text, "OpenGL ES", strlen("OpenGL ES"));
    if (strlen(digits) >= 3)
        gl->version = 10 * (digits[0] - '0') + digits[2] - '0';
    GLint profile = 0;
    if (!gl->es && gl->version >= 32)
        gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    gl->core = profile & GL_CONTEXT_CORE_PROFILE_BIT;
    snprintf(gl->name, sizeof gl->name, "%s %d.%d%s", gl->es ? "GLES" : "GL", gl->version / 10,
             gl->version % 10, gl->core ? " core" : "");
}

static void find_timer(struct gl_api *gl)
{
    if (!gl->es) {
        gl->has_timer = gl->version >= 33 || gl_api_has_extension(gl, "GL_ARB_timer_query");
        return;
    }
    gl->has_timer = gl_api_has_extension(gl, "GL_EXT_disjoint_timer_query");
#define X(name, result, parameters) gl->name = gl->get_proc_address("gl" #name "EXT");
    GL_TIMER_FUNCTIONS(X)
#undef X
    if (gl->version < 30)
        gl->GetInteger64v = gl->get_proc_address("glGetInteger64vEXT");
}

static bool flushes_on_release(const struct gl_api *gl)
{
    GLint behavior = GL_CONTEXT_RELEASE_BEHAVIOR_FLUSH;
    if (gl_api_has_extension(gl, "GL_KHR_context_flush_control"))
        gl->GetIntegerv(GL_CONTEXT_RELEASE_BEHAVIOR, &behavior);
    return behavior != GL_NONE;
}

/* Mesa names its GL thread PROGRAM:gl0. */
static void look_for_driver_threads(int thread_id, void *user)
{
    struct gl_api *gl = user;
    char name[32];
    const char *colon = strrchr(read_thread_file(name, sizeof name, thread_id, "comm"), ':');
    gl->drains_at_swap |= !strcmp(colon ? colon + 1 : name, "gl0");
    gl->has_raster_threads |= !strcmp(name, "llvmpipe-0");
}

void gl_api_load(struct gl_api *gl, enum window_system system, hook_function real)
{
    gl->get_proc_address = window_system_function(
        system, real, system == SYSTEM_EGL ? "eglGetProcAddress" : "glXGetProcAddressARB");
    if (system == SYSTEM_EGL)
        gl->eglQuerySurface = window_system_function(system, real, "eglQuerySurface");
    dlerror();
    if (!gl->get_proc_address)
        return;
    load_functions(gl);
    read_version(gl);
    find_timer(gl);
    gl->has_fences = gl->version >= (gl->es ? 30 : 32);
    gl->flushes_on_release = flushes_on_release(gl);
    const char *nvidia_threads = getenv("__GL_THREADED_OPTIMIZATIONS");
    for_each_number_in("/proc/self/task", look_for_driver_threads, gl);
    gl->threaded = gl->drains_at_swap || (nvidia_threads && *nvidia_threads == '1' &&
                                          strstr(gl_api_string(gl, GL_VENDOR), "NVIDIA"));
}
