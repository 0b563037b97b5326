/*
 * late_gl WINDOW_SYSTEM_LIBRARY GL_LIBRARY LOOKUP [ROUNDS]: links no GL, and loads it privately.
 * LOOKUP is dlsym or a GetProcAddress. Each round loads, draws 5 frames of 2 draws, and unloads.
 */
#include "tests/apps/lib/app.h"

#include <dlfcn.h>
#include <sys/mman.h>

static void *window_system, *gl;
static void *(*get_proc_address)(const char *);

static void *find(const char *name)
{
    bool is_gl = name[0] == 'g' && name[2] != 'X';
    void *function =
        get_proc_address ? get_proc_address(name) : dlsym(is_gl ? gl : window_system, name);
    CHECK(function);
    return function;
}

#define CALL(name, ...) ((typeof(&name))find(#name))(__VA_ARGS__)

static void draw(void)
{
    CALL(glDrawArrays, GL_POINTS, 0, 1);
    /* The error shows that the call reached the driver. */
    CALL(glDrawArrays, GL_POINTS, 0, -1);
    printf("%#x\n", CALL(glGetError, ));
}

static void run_glx(Display *display, Window window)
{
    XVisualInfo *visual =
        CALL(glXChooseVisual, display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    GLXContext context = CALL(glXCreateContext, display, visual, nullptr, True);
    CHECK(CALL(glXMakeCurrent, display, window, context));
    for (int frame = 0; frame < 5; frame++) {
        draw();
        CALL(glXSwapBuffers, display, window);
    }
    CALL(glXMakeCurrent, display, None, nullptr);
    CALL(glXDestroyContext, display, context);
}

static void run_egl(Window window)
{
    EGLDisplay display = CALL(eglGetDisplay, EGL_DEFAULT_DISPLAY);
    EGLConfig config = nullptr;
    EGLint count = 0;
    CHECK(CALL(eglInitialize, display, nullptr, nullptr));
    CHECK(CALL(eglChooseConfig, display, (EGLint[]){EGL_NONE}, &config, 1, &count));
    EGLSurface surface = CALL(eglCreateWindowSurface, display, config, window, nullptr);
    EGLContext context = CALL(eglCreateContext, display, config, nullptr,
                              (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
    CHECK(CALL(eglMakeCurrent, display, surface, surface, context));
    for (int frame = 0; frame < 5; frame++) {
        draw();
        CHECK(CALL(eglSwapBuffers, display, surface));
    }
    CALL(eglMakeCurrent, display, nullptr, nullptr, nullptr);
    CALL(eglTerminate, display);
}

/* Takes the address of a library that has gone, so that a stale pointer into it faults. */
static void unload(void)
{
    Dl_info library;
    CHECK(dladdr(dlsym(gl, "glIsEnabled"), &library));
    dlclose(gl);
    dlclose(window_system);
    /* NOLINTNEXTLINE(*unused-return-value): it fails where the library stayed */
    (void)mmap(library.dli_fbase, 1 << 16, PROT_NONE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
}

int main(int argc, char **argv)
{
    CHECK(argc > 3);
    for (long round = number_argument(argc, argv, 4, 1); round > 0; round--) {
        Display *display = XOpenDisplay(nullptr);
        window_system = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
        gl = dlopen(argv[2], RTLD_NOW | RTLD_LOCAL);
        CHECK(display && window_system && gl);
        get_proc_address = strcmp(argv[3], "dlsym") != 0 ? dlsym(window_system, argv[3]) : nullptr;
        Window window =
            XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 64, 64, 0, 0, 0);
        XSync(display, False);
        if (strstr(argv[1], "EGL"))
            run_egl(window);
        else
            run_glx(display, window);
        XCloseDisplay(display);
        unload();
    }
    return 0;
}
