#include "tests/apps/lib/app.h"

static void choose_glx_config(struct app *app)
{
    const int wanted[] = {GLX_DOUBLEBUFFER,
                          True,
                          GLX_RED_SIZE,
                          8,
                          GLX_ALPHA_SIZE,
                          8,
                          GLX_DEPTH_SIZE,
                          app->flat ? 0 : 24,
                          GLX_STENCIL_SIZE,
                          app->flat ? 0 : 8,
                          None};
    int count = 0;
    GLXFBConfig *configs =
        glXChooseFBConfig(app->display, DefaultScreen(app->display), wanted, &count);
    CHECK(count > 0);
    app->config = configs[0];
    XFree(configs);
}

static void choose_egl_config(struct app *app)
{
    const EGLint wanted[] = {EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             app->flat ? 0 : 24,
                             EGL_STENCIL_SIZE,
                             app->flat ? 0 : 8,
                             EGL_RENDERABLE_TYPE,
                             0,
                             EGL_NONE};
    EGLint count = 0;
    app->egl_display = eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, app->display, nullptr);
    CHECK(eglInitialize(app->egl_display, nullptr, nullptr));
    CHECK(eglChooseConfig(app->egl_display, wanted, &app->config, 1, &count) && count == 1);
}

static XVisualInfo *visual_of(const struct app *app)
{
    if (!app->egl)
        return glXGetVisualFromFBConfig(app->display, app->config);
    EGLint id = 0;
    int count = 0;
    eglGetConfigAttrib(app->egl_display, app->config, EGL_NATIVE_VISUAL_ID, &id);
    return XGetVisualInfo(app->display, VisualIDMask, &(XVisualInfo){.visualid = id}, &count);
}

struct app app_with_new_window(const struct app *app, int width, int height, const char *title)
{
    struct app next = *app;
    Window root = DefaultRootWindow(app->display);
    XVisualInfo *visual = visual_of(app);
    CHECK(visual);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(app->display, root, visual->visual, AllocNone)};
    next.window =
        XCreateWindow(app->display, root, 0, 0, width, height, 0, visual->depth, InputOutput,
                      visual->visual, CWColormap | CWBorderPixel, &attributes);
    XFree(visual);
    XStoreName(app->display, next.window, title);
    XMapWindow(app->display, next.window);
    XSync(app->display, False);
    if (app->egl) {
        next.surface = eglCreateWindowSurface(app->egl_display, app->config, next.window, nullptr);
        CHECK(next.surface);
    }
    return next;
}

static void *create_glx_context(const struct app *app, void *share)
{
    int profile = app->gles   ? GLX_CONTEXT_ES2_PROFILE_BIT_EXT
                  : app->core ? GLX_CONTEXT_CORE_PROFILE_BIT_ARB
                              : GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
    const int attributes[][2] = {
        {GLX_CONTEXT_MAJOR_VERSION_ARB, 3},
        {GLX_CONTEXT_MINOR_VERSION_ARB, app->gles ? 0 : 3},
        {GLX_CONTEXT_PROFILE_MASK_ARB, profile},
        {GLX_CONTEXT_FLAGS_ARB, app->debug ? GLX_CONTEXT_DEBUG_BIT_ARB : 0},
        {app->no_error ? GLX_CONTEXT_OPENGL_NO_ERROR_ARB : None, True},
        {None}};
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress(
        (const GLubyte *)"glXCreateContextAttribsARB");
    return create(app->display, app->config, share, True, attributes[0]);
}

static void *create_egl_context(const struct app *app, void *share)
{
    EGLint profile = app->core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, app->gles ? 0 : 3},
        {app->no_error ? EGL_CONTEXT_OPENGL_NO_ERROR_KHR : EGL_CONTEXT_OPENGL_DEBUG,
         app->no_error || app->debug},
        {app->gles ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
        {EGL_NONE}};
    eglBindAPI(app->gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    return eglCreateContext(app->egl_display, app->config, share, attributes[0]);
}

struct app app_with_new_context(const struct app *app, bool shared)
{
    struct app next = *app;
    next.context =
        (app->egl ? create_egl_context : create_glx_context)(app, shared ? app->context : nullptr);
    CHECK(next.context);
    return next;
}

struct app app_open_sized(const char *kind, int width, int height)
{
    XInitThreads();
    struct app app = {.egl = strstr(kind, "egl"),
                      .core = strstr(kind, "-core"),
                      .gles = strstr(kind, "-gles"),
                      .debug = strstr(kind, "-debug"),
                      .no_error = strstr(kind, "-noerror"),
                      .flat = strstr(kind, "-flat"),
                      .display = XOpenDisplay(nullptr)};
    CHECK(app.display);
    (app.egl ? choose_egl_config : choose_glx_config)(&app);
    app = app_with_new_window(&app, width, height, "test app");
    app = app_with_new_context(&app, false);
    app_make_current(&app);
    return app;
}

struct app app_open(const char *kind)
{
    return app_open_sized(kind, APP_SIZE, APP_SIZE);
}

void app_make_current(const struct app *app)
{
    if (app->egl) {
        eglBindAPI(app->gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        CHECK(eglMakeCurrent(app->egl_display, app->surface, app->surface, app->context));
    } else {
        CHECK(glXMakeCurrent(app->display, app->window, app->context));
    }
}

void app_release_current(const struct app *app)
{
    struct app none = *app;
    none.window = None;
    none.surface = none.context = nullptr;
    app_make_current(&none);
}

void app_swap(const struct app *app)
{
    if (app->egl)
        CHECK(eglSwapBuffers(app->egl_display, app->surface));
    else
        glXSwapBuffers(app->display, app->window);
}

void app_destroy_context(const struct app *app)
{
    if (app->egl)
        CHECK(eglDestroyContext(app->egl_display, app->context));
    else
        glXDestroyContext(app->display, app->context);
}

void app_destroy_window(const struct app *app)
{
    if (app->egl)
        CHECK(eglDestroySurface(app->egl_display, app->surface));
    XDestroyWindow(app->display, app->window);
}

void app_close(const struct app *app)
{
    app_release_current(app);
    app_destroy_context(app);
    app_destroy_window(app);
    if (app->egl)
        CHECK(eglTerminate(app->egl_display));
    XCloseDisplay(app->display);
}
