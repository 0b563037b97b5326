/*
 * planted KIND SEED ROUNDS [STALL...]: plants each stall ROUNDS times, at random frames and beside
 * random decoys, and prints "FRAME CAUSE STALL" for each. Needs MESA_SHADER_CACHE_DISABLE=true.
 * `present` grabs the X server, so it wants a display of its own.
 */
#include "tests/apps/lib/app.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>

enum { SIZE = 256, STALL_MS = 120, SETTLE_FRAMES = 40, CALM_FRAMES = 12, BIG_TEXTURE = 4096 };
enum { SMALL_BYTES = 32 << 10, BIG_BYTES = BIG_TEXTURE * BIG_TEXTURE * 4 };

static struct app app, loader;
static GLuint plain, shading, large, target, target_texture;
static int serial, heavy_steps, flood_draws;
static char *data;
static unsigned dice;

static int roll(int sides)
{
    return rand_r(&dice) % sides;
}

static GLuint new_program(int statements)
{
    char source[1 << 16], *end = source;
    end += sprintf(end,
                   "#define SHADER_NAME planted\nuniform sampler2D image; out vec4 colour;\n"
                   "void main() { vec4 c = gl_FragCoord * %d.0;\n",
                   ++serial);
    for (int i = 0; i < statements; i++)
        end += sprintf(end, "c = sin(c.yzwx * %d.5) + texture(image, c.xy);\n", serial + i);
    sprintf(end, "colour = c; }");
    return app_program(app_cover_vertex, source);
}

static void draw_pixel(GLuint program, int times)
{
    glUseProgram(program);
    glViewport(0, 0, 1, 1);
    while (times--)
        app_draw();
    glViewport(0, 0, SIZE, SIZE);
    glUseProgram(plain);
}

static void shade(int steps)
{
    glUseProgram(shading);
    glUniform1i(0, steps);
    app_draw();
    glUseProgram(plain);
}

static void upload_texture(int size)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, data);
    glDeleteTextures(1, &texture);
}

static void upload_buffer(int bytes)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, data, GL_STATIC_DRAW);
    glDeleteBuffers(1, &buffer);
}

static void read_pixel(void)
{
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, data);
}

static void compile(void)
{
    for (double end = now_ms() + STALL_MS; now_ms() < end;)
        glDeleteProgram(new_program(60));
}

static void first_use(void)
{
    draw_pixel(new_program(24), 1);
}

static void rebuild(void)
{
    static const GLenum factors[] = {GL_ONE, GL_SRC_COLOR, GL_DST_COLOR, GL_SRC_ALPHA,
                                     GL_DST_ALPHA};
    static int next;
    glEnable(GL_BLEND);
    glBlendFunc(factors[next % 5], factors[next / 5 % 5]);
    next++;
    draw_pixel(large, 1);
    glDisable(GL_BLEND);
}

static void texture(void)
{
    for (double end = now_ms() + STALL_MS; now_ms() < end;)
        upload_texture(BIG_TEXTURE);
}

static void buffer(void)
{
    for (double end = now_ms() + STALL_MS; now_ms() < end;)
        upload_buffer(BIG_BYTES);
}

static void gpu(void)
{
    shade(heavy_steps);
}

static void readback(void)
{
    gpu();
    read_pixel();
}

static void finish(void)
{
    gpu();
    glFinish();
}

static void fence(void)
{
    gpu();
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_C(60000000000));
    glDeleteSync(sync);
}

static void query(void)
{
    GLuint name, result;
    glGenQueries(1, &name);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, name);
    gpu();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glGetQueryObjectuiv(name, GL_QUERY_RESULT, &result);
    glDeleteQueries(1, &name);
}

static void gpu_off_screen(void)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    gpu();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, target_texture);
    draw_pixel(large, 1);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void map(void)
{
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    for (double end = now_ms() + STALL_MS; now_ms() < end;) {
        glBufferData(GL_ARRAY_BUFFER, BIG_BYTES, nullptr, GL_STREAM_DRAW);
        memcpy(glMapBufferRange(GL_ARRAY_BUFFER, 0, BIG_BYTES, GL_MAP_WRITE_BIT), data, BIG_BYTES);
        glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    glDeleteBuffers(1, &name);
}

static void small_buffers(void)
{
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, SMALL_BYTES, nullptr, GL_STREAM_DRAW);
    for (double end = now_ms() + STALL_MS; now_ms() < end;)
        glBufferSubData(GL_ARRAY_BUFFER, 0, SMALL_BYTES, data);
    glDeleteBuffers(1, &name);
}

static void small_textures(void)
{
    for (double end = now_ms() + STALL_MS; now_ms() < end;)
        upload_texture(256);
}

static void draws_with_state(void)
{
    glViewport(0, 0, 1, 1);
    for (double end = now_ms() + STALL_MS; now_ms() < end;) {
        glUseProgram(shading);
        glUniform1i(0, roll(2));
        app_draw();
        glUseProgram(plain);
        app_draw();
    }
    glViewport(0, 0, SIZE, SIZE);
}

static void draws(void)
{
    draw_pixel(plain, flood_draws);
}

static void cpu(void)
{
    spin_ms(STALL_MS);
}

static void nap(void)
{
    sleep_ms(STALL_MS);
}

static pthread_t start(void *run(void *), void *argument, const char *name)
{
    pthread_t thread;
    CHECK(pthread_create(&thread, nullptr, run, argument) == 0);
    pthread_setname_np(thread, name);
    return thread;
}

static void *spin(void *unused)
{
    cpu();
    return unused;
}

static void lock(void)
{
    pthread_join(start(spin, nullptr, "logic"), nullptr);
}

static void *load(void *unused)
{
    app_make_current(&loader);
    compile();
    app_release_current(&loader);
    return unused;
}

static void wait_for_loader(void)
{
    pthread_join(start(load, nullptr, "loader"), nullptr);
}

static void sleep_beside_loader(void)
{
    pthread_t thread = start(load, nullptr, "loader");
    sleep_ms(2 * STALL_MS);
    pthread_join(thread, nullptr);
}

static void *feed(void *pipe_end)
{
    nap();
    CHECK(write(*(int *)pipe_end, "", 1) == 1);
    return nullptr;
}

static void read_pipe(void)
{
    int ends[2];
    CHECK(pipe(ends) == 0);
    pthread_t thread = start(feed, &ends[1], "feeder");
    CHECK(read(ends[0], data, 1) == 1);
    pthread_join(thread, nullptr);
    close(ends[0]);
    close(ends[1]);
}

/* Gives its core to a rival again and again, which needs no privilege. */
static void starve(void)
{
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    pthread_t rival = start(spin, nullptr, "rival");
    while (pthread_tryjoin_np(rival, nullptr) != 0)
        sched_yield();
    sched_setaffinity(0, sizeof all, &all);
}

static void *hold_server(void *grabbed)
{
    Display *display = XOpenDisplay(nullptr);
    XGrabServer(display);
    XSync(display, False);
    sem_post(grabbed);
    nap();
    XCloseDisplay(display);
    return nullptr;
}

static void present(void)
{
    static sem_t grabbed;
    sem_init(&grabbed, 0, 0);
    glFinish();
    pthread_detach(start(hold_server, &grabbed, "grabber"));
    sem_wait(&grabbed);
}

static const struct stall {
    const char *name, *cause;
    void (*plant)(void);
} stalls[] = {
    {"compile", "shader_compile", compile},
    {"loader", "shader_compile", wait_for_loader},
    {"first_use", "shader_first_use", first_use},
    {"rebuild", "shader_first_use", rebuild},
    {"texture", "texture_upload", texture},
    {"buffer", "buffer_upload", buffer},
    {"readback", "gpu_sync", readback},
    {"finish", "gpu_sync", finish},
    {"fence", "gpu_sync", fence},
    {"query", "gpu_sync", query},
    {"gpu_off_screen", "gpu_bound", gpu_off_screen},
    {"map", "buffer_upload", map},
    {"small_buffers", "buffer_upload", small_buffers},
    {"small_textures", "texture_upload", small_textures},
    {"draws_with_state", "draw_submit", draws_with_state},
    {"gpu", "gpu_bound", gpu},
    {"draws", "draw_submit", draws},
    {"present", "present", present},
    {"cpu", "app_cpu", cpu},
    {"sleep", "app_blocked", nap},
    {"lock", "app_blocked", lock},
    {"pipe", "app_blocked", read_pipe},
    {"sleep_beside_loader", "app_blocked", sleep_beside_loader},
    {"starve", "descheduled", starve},
};
enum { STALLS = sizeof stalls / sizeof *stalls };

/* Cheap work of the kinds that cause hitches. */
static void decoy(void)
{
    switch (roll(8)) {
    case 0:
        glDeleteProgram(new_program(0));
        break;
    case 1:
        upload_texture(256);
        break;
    case 2:
        upload_buffer(1 << 18);
        break;
    case 3:
        draw_pixel(plain, 100);
        break;
    case 4:
        spin_ms(3);
        break;
    case 5:
        sleep_ms(3);
        break;
    case 6:
        shade(heavy_steps / 40);
        break;
    default:
        break;
    }
}

static void run_frames(int count, const struct stall *last)
{
    static int frame;
    for (; count--; frame++) {
        glClear(GL_COLOR_BUFFER_BIT);
        draw_pixel(plain, 10);
        if (last && !count) {
            decoy();
            if (roll(4) == 0)
                read_pixel();
            last->plant();
            if (last->plant != present)
                decoy();
            printf("%d %s %s\n", frame, last->cause, last->name);
        } else if (last && roll(8) == 0) {
            decoy();
        }
        app_swap(&app);
    }
}

/* Scales an amount of work so that it takes STALL_MS on this machine, at its quickest. */
static void calibrate(int *amount, int trial, void plant(void))
{
    double quickest = 1e9;
    *amount = trial;
    for (int i = 0; i < 4; i++) {
        double start_ms = now_ms();
        plant();
        glFinish();
        double took = now_ms() - start_ms;
        quickest = took < quickest ? took : quickest;
    }
    *amount = (int)(trial * STALL_MS / quickest) + 1;
}

static void make_target(void)
{
    glGenTextures(1, &target_texture);
    glBindTexture(GL_TEXTURE_2D, target_texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, SIZE, SIZE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target_texture, 0);
}

static void set_up(const char *kind)
{
    XInitThreads();
    app = app_open_sized(kind, SIZE, SIZE);
    loader = app_with_new_context(&app, true);
    loader = app_with_new_window(&loader, 16, 16, "loader");
    CHECK((data = malloc(BIG_BYTES)));
    memset(data, 1, BIG_BYTES);
    plain = app_use_fragment(app_orange_fragment);
    shading = app_program(app_cover_vertex,
                          "uniform int steps; out vec4 colour; void main() { vec4 c = gl_FragCoord;"
                          "for (int i = 0; i < steps; i++) c = sin(c.yzwx) + c; colour = c; }");
    large = new_program(24);
    draw_pixel(large, 1);
    make_target();
    calibrate(&heavy_steps, 1, gpu_off_screen);
    calibrate(&heavy_steps, 50, gpu);
    calibrate(&flood_draws, 4000, draws);
}

static bool is_wanted(const struct stall *stall, char **names)
{
    for (char **name = names; *name; name++)
        if (strcmp(*name, stall->name) == 0)
            return true;
    return !*names;
}

int main(int argc, char **argv)
{
    CHECK(argc >= 4);
    dice = number_argument(argc, argv, 2, 1);
    set_up(argv[1]);
    run_frames(SETTLE_FRAMES, nullptr);
    for (long round = number_argument(argc, argv, 3, 1); round--;) {
        /* STALLS is prime, so any stride visits them all. */
        int at = roll(STALLS), stride = 1 + roll(STALLS - 1);
        for (int i = 0; i < STALLS; i++, at = (at + stride) % STALLS)
            if (is_wanted(&stalls[at], argv + 4))
                run_frames(CALM_FRAMES + roll(CALM_FRAMES), &stalls[at]);
    }
    run_frames(SETTLE_FRAMES, nullptr);
    app_close(&app);
    return 0;
}
