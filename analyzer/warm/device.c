#include "analyzer/warm/device.h"

enum { SURFACE_SIDE = 16, MOST_CONFIGS = 1024, MOST_BINDINGS = 128 };
enum { RED, ALPHA, DEPTH, STENCIL, SAMPLES, SRGB };

struct context {
    EGLContext handle;
    EGLSurface surface;
    GLuint zeros;
};

static bool try_display(struct device *device, EGLDisplay display)
{
    device->display = display;
    return display && egl.Initialize(display, nullptr, nullptr);
}

bool device_init(struct device *device, GError **error)
{
    if (!gl_load(error))
        return false;
    /* The desktop's display gives the GPU that the app will get. */
    bool on_desktop = (g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY")) &&
                      try_display(device, egl.GetDisplay(EGL_DEFAULT_DISPLAY));
    if (!on_desktop && !try_display(device, egl.GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA,
                                                                   nullptr, nullptr)))
        return error_set(error, "EGL found no GL driver; run warm where the app runs");
    device->contexts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return true;
}

void device_finish(struct device *device)
{
    egl.MakeCurrent(device->display, nullptr, nullptr, nullptr);
    g_autoptr(GList) contexts = g_hash_table_get_values(device->contexts);
    for (GList *link = contexts; link; link = link->next) {
        const struct context *context = link->data;
        egl.DestroyContext(device->display, context->handle);
        egl.DestroySurface(device->display, context->surface);
    }
    g_hash_table_unref(device->contexts);
    egl.Terminate(device->display);
}

/* EGL takes sizes as minimums, and here they must be equal if they can be. */
static EGLConfig nearest_config(const struct device *device, const int *window)
{
    static const EGLint sizes[] = {EGL_RED_SIZE, EGL_ALPHA_SIZE, EGL_DEPTH_SIZE, EGL_STENCIL_SIZE,
                                   EGL_SAMPLES};
    EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                       device->es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig configs[MOST_CONFIGS], best = nullptr;
    EGLint count = 0, most_equal = -1;
    egl.ChooseConfig(device->display, wanted, configs, MOST_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLint equal = 0, value = 0;
        for (int size = RED; size <= SAMPLES; size++)
            equal += egl.GetConfigAttrib(device->display, configs[i], sizes[size], &value) &&
                     value == window[size];
        if (equal > most_equal) {
            most_equal = equal;
            best = configs[i];
        }
    }
    return best;
}

static EGLSurface create_surface(const struct device *device, EGLConfig config, bool srgb)
{
    EGLint wanted[] = {EGL_WIDTH,         SURFACE_SIDE,           EGL_HEIGHT, SURFACE_SIDE,
                       EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB, EGL_NONE};
    EGLSurface surface = srgb ? egl.CreatePbufferSurface(device->display, config, wanted) : nullptr;
    wanted[4] = EGL_NONE;
    return surface ? surface : egl.CreatePbufferSurface(device->display, config, wanted);
}

/* Drivers give their newest version that can stand in for the one asked for. */
static EGLContext create_handle(const struct device *device, const char *api, EGLConfig config)
{
    EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, g_str_has_prefix(api, "GLES 2") ? 2 : 3, EGL_NONE};
    EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
    const EGLint *wanted = device->es ? es : g_str_has_suffix(api, "core") ? core : nullptr;
    return egl.CreateContext(device->display, config, nullptr, wanted);
}

/* A draw with an unbound block may be refused, or read wild memory. */
static GLuint bind_zeros(void)
{
    static const GLenum blocks[][2] = {
        {GL_UNIFORM_BUFFER, GL_MAX_UNIFORM_BUFFER_BINDINGS},
        {GL_SHADER_STORAGE_BUFFER, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS},
        {GL_ATOMIC_COUNTER_BUFFER, GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS}};
    g_autofree void *zeros = g_malloc0(ZEROS_BYTES);
    GLuint buffers[G_N_ELEMENTS(blocks) + 1];
    gl.GenBuffers(G_N_ELEMENTS(buffers), buffers);
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++) {
        gl.BindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        gl.BufferData(GL_ARRAY_BUFFER, ZEROS_BYTES, zeros, GL_STATIC_DRAW);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        GLint count = 0;
        gl.GetIntegerv(blocks[i][1], &count);
        for (GLint binding = 0; binding < MIN(count, MOST_BINDINGS); binding++)
            gl.BindBufferBase(blocks[i][0], binding, buffers[i + 1]);
    }
    return buffers[0];
}

static struct context *context_for(struct device *device, const char *api, const int *window)
{
    g_autofree char *key =
        g_strdup_printf("%s %d %d %d %d %d %d", api, window[RED], window[ALPHA], window[DEPTH],
                        window[STENCIL], window[SAMPLES], window[SRGB]);
    struct context *known = g_hash_table_lookup(device->contexts, key);
    if (known)
        return known;
    EGLConfig config = nearest_config(device, window);
    struct context context = {create_handle(device, api, config),
                              create_surface(device, config, window[SRGB]), 0};
    if (!context.handle || !context.surface)
        return nullptr;
    known = g_memdup2(&context, sizeof context);
    g_hash_table_insert(device->contexts, g_steal_pointer(&key), known);
    return known;
}

bool device_select(struct device *device, const char *api, const struct setting_line *window,
                   GError **error)
{
    static const int plain[SRGB + 1] = {[RED] = 8};
    device->es = g_str_has_prefix(api, "GLES");
    egl.BindAPI(device->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    struct context *context = context_for(device, api, window ? window->values : plain);
    if (!context ||
        !egl.MakeCurrent(device->display, context->surface, context->surface, context->handle))
        return error_set(error, "this driver gives no %s context", api);
    if (!context->zeros)
        context->zeros = bind_zeros();
    device->zeros = context->zeros;
    return true;
}
