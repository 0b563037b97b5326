/*
 * back_buffer CASE: ways to use a window that the governor must not break. Each frame has a shade
 * of red of its own; the app checks what it reads back, and that the screen shows a whole frame.
 */
#include "tests/apps/lib/app.h"

#include <X11/Xutil.h>

enum { FRAMES = 30, LATE = 20 };

static struct app app;
static Window x_window;
static GLuint program;
static int frame;

static void set_red(int red)
{
    glClearColor((float)red / 255, 0, 0, 1);
    glUniform4f(glGetUniformLocation(program, "shade"), (float)red / 255, 0, 0, 1);
}

static int read_red(void)
{
    GLubyte pixel[4] = {};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

static int red_on_screen(void)
{
    XImage *image = XGetImage(app.display, x_window, 0, 0, 1, 1, AllPlanes, ZPixmap);
    int red = (int)(XGetPixel(image, 0, 0) >> 16 & 0xff);
    XDestroyImage(image);
    return red;
}

static void paint(void)
{
    set_red(255);
    glClear(GL_COLOR_BUFFER_BIT);
    set_red(frame);
    app_draw();
}

static GLuint new_target(void)
{
    GLuint framebuffer, renderbuffer;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorage(renderbuffer, GL_RGBA8, APP_SIZE, APP_SIZE);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                   renderbuffer);
    return framebuffer;
}

/* Prints how many different frames reached the screen. */
static void run(void draw_frame(void))
{
    app = app_open("glx-compat");
    app = app_with_new_window(&app, APP_SIZE, APP_SIZE, "governed");
    /* So that it can be read while other tests' windows cover it. */
    XChangeWindowAttributes(app.display, app.window, CWBackingStore,
                            &(XSetWindowAttributes){.backing_store = Always});
    /* Mesa can swap a window that is not current only through a GLXWindow. */
    app.window = glXCreateWindow(app.display, app.config, x_window = app.window, nullptr);
    app_make_current(&app);
    program = app_use_fragment("uniform vec4 shade; out vec4 color;\n"
                               "void main() { color = shade; }\n");
    int shown = 0, last = 0;
    for (frame = 1; frame <= FRAMES; frame++) {
        draw_frame();
        app_swap(&app);
        app_make_current(&app);
        int red = red_on_screen();
        CHECK(red == frame || red == last);
        shown += red == frame;
        last = red;
    }
    CHECK(!glGetError());
    printf("%d\n", shown);
}

static void blit_in(void)
{
    static GLuint target;
    target = target ? target : new_target();
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    paint();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, APP_SIZE, APP_SIZE, 0, 0, APP_SIZE, APP_SIZE, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    CHECK(read_red() == frame);
}

static void named_clear(void)
{
    static GLuint target;
    target = target ? target : new_target();
    paint();
    glClearNamedFramebufferfv(target, GL_COLOR, 0, (GLfloat[]){(float)frame / 255, 0, 0, 1});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    CHECK(read_red() == frame);
}

static void bitmap(void)
{
    GLint position[4];
    paint();
    glWindowPos2i(5, 5);
    glBitmap(0, 0, 0, 0, 3, 0, nullptr);
    glGetIntegerv(GL_CURRENT_RASTER_POSITION, position);
    CHECK(position[0] == 8);
}

static void swap_from_afar(void)
{
    static struct app other;
    other = other.window ? other : app_with_new_window(&app, APP_SIZE, APP_SIZE, "other");
    paint();
    app_make_current(&other);
}

/* Stops drawing at this frame, until it is on the screen or the window is exposed. */
static void idle_after(int last)
{
    XSelectInput(app.display, x_window, ExposureMask);
    paint();
    if (frame != last)
        return;
    for (app_swap(&app); red_on_screen() != frame; app_swap(&app)) {
        XWindowEvent(app.display, x_window, ExposureMask, &(XEvent){});
        paint();
    }
    paint();
}

static void idler(void)
{
    idle_after(LATE);
}

static void later_idler(void)
{
    idle_after(LATE + 1);
}

static void reader(void)
{
    paint();
    CHECK(read_red() == frame);
}

/* Only the first read may find an older frame, and then a whole one. */
static void read_from(int first)
{
    paint();
    int red = frame >= first ? read_red() : frame;
    CHECK(red == frame || (frame == first && red == frame - 1));
}

static void late_reader(void)
{
    read_from(LATE);
}

static void later_reader(void)
{
    read_from(LATE + 1);
}

static void trails(void)
{
    set_red(1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, frame > 1 ? GL_ONE : GL_ZERO);
    app_draw();
}

static void occlusion(void)
{
    GLuint query, samples = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    paint();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    CHECK(samples == APP_SIZE * APP_SIZE);
}

static void immediate(void)
{
    paint();
    glBegin(GL_POINTS);
    glEnd();
}

static void front(void)
{
    glDrawBuffer(GL_FRONT_AND_BACK);
    paint();
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {
        CASE(paint),       CASE(blit_in),        CASE(named_clear),
        CASE(bitmap),      CASE(swap_from_afar), CASE(reader),
        CASE(late_reader), CASE(later_reader),   CASE(trails),
        CASE(occlusion),   CASE(immediate),      CASE(front),
        CASE(idler),       CASE(later_idler),    {0}};
    for (const struct test_case *each = cases; argc > 1 && each->name; each++)
        if (strcmp(each->name, argv[1]) == 0)
            run(each->run);
    CHECK(frame);
    return 0;
}
