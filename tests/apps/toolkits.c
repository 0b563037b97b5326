/* toolkits CASE: 5 frames of one draw, each by another way to GL. */
#include "tests/apps/lib/app.h"

/* Declared here, so that the tests need these libraries but not their headers. */
int SDL_Init(unsigned flags);
void *SDL_CreateWindow(const char *title, int x, int y, int width, int height, unsigned flags);
void *SDL_GL_CreateContext(void *window);
void *SDL_GL_GetProcAddress(const char *name);
void SDL_GL_SwapWindow(void *window);
void SDL_Quit(void);
int glfwInit(void);
void *glfwCreateWindow(int width, int height, const char *title, void *monitor, void *share);
void glfwMakeContextCurrent(void *window);
void *glfwGetProcAddress(const char *name);
void glfwSwapBuffers(void *window);
void glfwTerminate(void);
GLenum glewInit(void);
extern PFNGLDRAWARRAYSINSTANCEDPROC __glewDrawArraysInstanced;
extern typeof(glDrawArrays) *epoxy_glDrawArrays;
extern typeof(glXSwapBuffers) *epoxy_glXSwapBuffers;

enum { FRAMES = 5, SDL_INIT_VIDEO = 0x20, SDL_WINDOW_OPENGL = 2 };

static void frames_with(typeof(glDrawArrays) *draw, void swap(void *), void *window)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        draw(GL_POINTS, 0, 1);
        swap(window);
    }
}

static void sdl(void)
{
    CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
    void *window = SDL_CreateWindow("sdl", 0, 0, APP_SIZE, APP_SIZE, SDL_WINDOW_OPENGL);
    CHECK(window && SDL_GL_CreateContext(window));
    frames_with(SDL_GL_GetProcAddress("glDrawArrays"), SDL_GL_SwapWindow, window);
    SDL_Quit();
}

static void glfw(void)
{
    CHECK(glfwInit());
    void *window = glfwCreateWindow(APP_SIZE, APP_SIZE, "glfw", nullptr, nullptr);
    CHECK(window);
    glfwMakeContextCurrent(window);
    frames_with(glfwGetProcAddress("glDrawArrays"), glfwSwapBuffers, window);
    glfwTerminate();
}

static void epoxy(void)
{
    struct app app = app_open("glx-compat");
    for (int frame = 0; frame < FRAMES; frame++) {
        epoxy_glDrawArrays(GL_POINTS, 0, 1);
        epoxy_glXSwapBuffers(app.display, app.window);
    }
}

static void glew(void)
{
    struct app app = app_open("glx-compat");
    CHECK(glewInit() == 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        __glewDrawArraysInstanced(GL_POINTS, 0, 1, 1);
        app_swap(&app);
    }
}

static void damage(void)
{
    static const char *names[] = {"eglSwapBuffersWithDamageKHR", "eglSwapBuffersWithDamageEXT"};
    struct app app = app_open("egl-compat");
    for (int frame = 0; frame < FRAMES; frame++) {
        app_draw();
        CHECK(((PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC)eglGetProcAddress(names[frame % 2]))(
            app.egl_display, app.surface, (EGLint[]){0, 0, 8, 8}, 1));
    }
}

static void oml(void)
{
    struct app app = app_open("glx-compat");
    PFNGLXSWAPBUFFERSMSCOMLPROC swap =
        (PFNGLXSWAPBUFFERSMSCOMLPROC)glXGetProcAddress((const GLubyte *)"glXSwapBuffersMscOML");
    for (int frame = 0; frame < FRAMES; frame++) {
        app_draw();
        printf("%ld\n", (long)swap(app.display, app.window, 0, 0, 0));
    }
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {CASE(sdl),    CASE(glfw), CASE(epoxy), CASE(glew),
                                             CASE(damage), CASE(oml),  {0}};
    return run_case(cases, argc, argv);
}
