#include "demo/windows.h"

#include "demo/options.h"

#include <GL/glxew.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static Display *display;
static GLXContext context;
static Colormap colormap;
static Atom close_message;
static Window windows[OPTIONS_MAX_WINDOWS];
static int window_count;
static int selected = -1;

// GLEW loads GLX functions only once a context is current, which is too late for these.
#define GLX_FUNCTION(type, name) ((type)glXGetProcAddressARB((const GLubyte *)(name)))

static GLXFBConfig choose_config(void)
{
    static const int attributes[] = {GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, GLX_GREEN_SIZE, 8,
                                     GLX_BLUE_SIZE,    8,    None};
    int count = 0;
    GLXFBConfig *configs = GLX_FUNCTION(PFNGLXCHOOSEFBCONFIGPROC, "glXChooseFBConfig")(
        display, DefaultScreen(display), attributes, &count);
    if (!configs || count == 0)
        errx(EXIT_FAILURE, "the display has no double-buffered 24-bit OpenGL visual");
    GLXFBConfig config = configs[0];
    XFree(configs);
    return config;
}

static int ignore_x_error(Display *, XErrorEvent *)
{
    return 0;
}

static void create_context(GLXFBConfig config)
{
    static const int attributes[] = {GLX_CONTEXT_MAJOR_VERSION_ARB,
                                     3,
                                     GLX_CONTEXT_MINOR_VERSION_ARB,
                                     3,
                                     GLX_CONTEXT_PROFILE_MASK_ARB,
                                     GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
                                     None};
    PFNGLXCREATECONTEXTATTRIBSARBPROC create =
        GLX_FUNCTION(PFNGLXCREATECONTEXTATTRIBSARBPROC, "glXCreateContextAttribsARB");

    // A refused version is an X error, and Xlib's own handler would exit with a cryptic dump.
    XErrorHandler previous = XSetErrorHandler(ignore_x_error);
    context = create ? create(display, config, nullptr, True, attributes) : nullptr;
    XSync(display, False);
    XSetErrorHandler(previous);
    if (!context)
        errx(EXIT_FAILURE, "the driver does not offer OpenGL 3.3 core");
}

static Window create_window(const XVisualInfo *visual, int index, int width, int height)
{
    int columns = DisplayWidth(display, visual->screen) / width;
    if (columns == 0)
        columns = 1;
    XSizeHints hints = {.flags = PPosition | PMinSize | PMaxSize,
                        .x = index % columns * width,
                        .y = index / columns * height,
                        .min_width = width,
                        .max_width = width,
                        .min_height = height,
                        .max_height = height};
    XSetWindowAttributes attributes = {.colormap = colormap, .event_mask = KeyPressMask};
    Window window = XCreateWindow(display, DefaultRootWindow(display), hints.x, hints.y, width,
                                  height, 0, visual->depth, InputOutput, visual->visual,
                                  CWColormap | CWEventMask | CWBorderPixel, &attributes);
    char title[32];
    snprintf(title, sizeof title, "gputrace demo %d", index + 1);
    XStoreName(display, window, title);
    XSetWMNormalHints(display, window, &hints);
    XSetWMProtocols(display, window, &close_message, 1);
    XMapWindow(display, window);
    return window;
}

void windows_open(int count, int width, int height)
{
    display = XOpenDisplay(nullptr);
    if (!display)
        errx(EXIT_FAILURE, "cannot open the X display '%s'; set DISPLAY, or use xvfb-run -a",
             XDisplayName(nullptr));

    GLXFBConfig config = choose_config();
    create_context(config);
    XVisualInfo *visual =
        GLX_FUNCTION(PFNGLXGETVISUALFROMFBCONFIGPROC, "glXGetVisualFromFBConfig")(display, config);
    colormap = XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
    close_message = XInternAtom(display, "WM_DELETE_WINDOW", False);
    for (window_count = 0; window_count < count; window_count++)
        windows[window_count] = create_window(visual, window_count, width, height);
    XFree(visual);

    windows_select(0);
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    if (status != GLEW_OK)
        errx(EXIT_FAILURE, "cannot load OpenGL: %s", glewGetErrorString(status));

    // With vsync, each window's swap would wait for a refresh of its own. Mesa knows a window only
    // once it has been current.
    for (int i = 0; GLXEW_EXT_swap_control && i < count; i++) {
        windows_select(i);
        glXSwapIntervalEXT(display, windows[i], 0);
    }
    windows_select(0);
}

void windows_close(void)
{
    glXMakeCurrent(display, None, nullptr);
    glXDestroyContext(display, context);
    for (int i = 0; i < window_count; i++)
        XDestroyWindow(display, windows[i]);
    XFreeColormap(display, colormap);
    XCloseDisplay(display);
}

void windows_select(int index)
{
    if (index != selected && !glXMakeCurrent(display, windows[index], context))
        errx(EXIT_FAILURE, "cannot draw to window %d", index + 1);
    selected = index;
}

void windows_swap(int index)
{
    glXSwapBuffers(display, windows[index]);
}

bool windows_quit_requested(void)
{
    while (XPending(display)) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == ClientMessage && (Atom)event.xclient.data.l[0] == close_message)
            return true;
        if (event.type == KeyPress && XLookupKeysym(&event.xkey, 0) == XK_Escape)
            return true;
    }
    return false;
}
