/* Writes a synthetic trace of a game with three scenes, noisy frames and occasional stalls. */
#include "analyzer/verb.h"
#include "tests/support/builder.h"

enum { PROGRAMS = 16, SCENE_FRAMES = 3000 };

static int frames = 10000, passes = 3, seed = 1, stall_every = 500;
static double frame_ms = 16;
static GRand *dice;

static int64_t around(double value)
{
    return (int64_t)(value * g_rand_double_range(dice, 0.9, 1.1));
}

static void define_program(struct builder *builder, int64_t hash)
{
    g_autofree char *defines = g_strdup_printf("SHADER_NAME=surface\nLIGHTS=%d", (int)hash);
    uint8_t sources[VARINT_MAX];
    BUILDER_ADD(builder, source, .hash = hash, .body_hash = 1, .defines = text_of(defines));
    BUILDER_ADD(builder, program, .hash = hash,
                .sources = {(char *)sources, varint_put(sources, hash) - sources});
}

static void add_stall(struct builder *builder, struct record_frame *frame)
{
    int64_t us = around(frame_ms * 1000 * g_rand_double_range(dice, 2, 8)) + 40000;
    int64_t start = builder->now_us + 100;
    int kind = g_rand_int_range(dice, 0, 4);
    frame->interval_us += us;
    frame->thread_cpu_us += kind ? us : 0;
    frame->process_cpu_us += kind ? us : 0;
    if (kind == 0) {
        BUILDER_ADD(builder, wait, .time_us = start, .duration_us = us, .thread = BUILDER_THREAD,
                    .kind = WAIT_IO, .syscall = text_of("read"), .file = text_of("level.pak"));
    } else if (kind == 1) {
        frame->first_use_us += us;
        frame->new_states++;
        BUILDER_ADD(builder, build, .time_us = start, .duration_us = us, .step = BUILD_FIRST_USE,
                    .hash = g_rand_int_range(dice, 1, PROGRAMS + 1), .thread = BUILDER_THREAD,
                    .context = 1, .scene = builder->scene, .call = text_of("glDrawElements"));
    } else if (kind == 2) {
        frame->texture_us += us;
        frame->texture_bytes += 64 << 20;
        BUILDER_ADD(builder, slow_call, .time_us = start, .duration_us = us,
                    .call_class = CLASS_TEXTURE, .thread = BUILDER_THREAD, .object = 7,
                    .bytes = 64 << 20, .width = 4096, .height = 4096,
                    .call = text_of("glTexImage2D"));
    }
}

static void add_frame(struct builder *builder)
{
    double us = frame_ms * 1000;
    int64_t app_us = around(us * 0.4);
    struct record_frame frame = {.draw_us = around(us * 0.2),
                                 .buffer_us = around(us * 0.02),
                                 .swap_us = around(us * 0.38),
                                 .run_delay_us = around(20),
                                 .sleeps = 1,
                                 .memory_kb = 200000,
                                 .buffer_bytes = around(65536),
                                 .gpu_segments = passes};
    frame.swap_off_cpu_us = frame.swap_us * 9 / 10;
    frame.interval_us = app_us + frame.draw_us + frame.buffer_us + frame.swap_us;
    frame.thread_cpu_us = frame.interval_us - frame.swap_off_cpu_us;
    frame.process_cpu_us = frame.thread_cpu_us + around(us * 0.1);
    for (int pass = 1; pass <= passes; pass++) {
        int64_t number = builder->next_frame[1], draws = around(100.0 / pass);
        int64_t busy_us = around(us * 0.5 / passes);
        frame.draws += draws;
        frame.vertices += draws * 300;
        BUILDER_ADD(builder, pass, .window = 1, .frame = number, .pass = pass, .draws = draws,
                    .vertices = draws * 300, .instances = draws, .program_switches = 2);
        BUILDER_ADD(builder, gpu_segment, .window = 1, .frame = number, .pass = pass,
                    .submit_us = app_us * pass / passes, .busy_us = busy_us, .lag_us = busy_us);
    }
    if (stall_every > 0 && g_rand_int_range(dice, 0, stall_every) == 0)
        add_stall(builder, &frame);
    builder_frame(builder, frame, passes ? 0 : UNMEASURED);
}

static void add_run(struct builder *builder)
{
    static const char *const scenes[] = {"menu", "forest", "boss"};
    for (int program = 1; program <= PROGRAMS; program++)
        define_program(builder, program);
    for (int pass = 1; pass <= passes; pass++)
        BUILDER_ADD(builder, pass_info, .id = pass, .ordinal = pass - 1, .width = 640,
                    .height = 360,
                    .traits = PASS_COLOR | (pass == passes ? PASS_WINDOW : PASS_DEPTH_TEST),
                    .format = text_of("RGBA8"));
    builder_steady(builder, MIN(frames, 1), 300000);
    int scene_frames = CLAMP(frames / 3 + 1, 1, SCENE_FRAMES);
    for (int i = 1; i < frames; i++) {
        if (i == 1 || i % scene_frames == 0)
            builder_scene(builder, i / scene_frames % 3 + 1, scenes[i / scene_frames % 3]);
        add_frame(builder);
    }
}

static int make_trace(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames, "Frames in all (10000)", "N"},
        {"frame-ms", 0, 0, G_OPTION_ARG_DOUBLE, &frame_ms, "The usual frame time (16)", "MS"},
        {"passes", 0, 0, G_OPTION_ARG_INT, &passes, "Timed passes in a frame (3)", "N"},
        {"stall-every", 0, 0, G_OPTION_ARG_INT, &stall_every, "On average (500); 0 is never", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "Of the noise and the stalls (1)", "N"},
        {0},
    };
    if (!verb_parse(entries, &argc, &argv, 1, 1))
        return EXIT_UNUSABLE;
    struct builder builder;
    GError *error = nullptr;
    dice = g_rand_new_with_seed(seed);
    builder_init(&builder, "");
    add_run(&builder);
    struct text bytes = builder_end(&builder);
    bool written = g_file_set_contents(argv[1], bytes.data, (gssize)bytes.size, &error);
    builder_finish(&builder);
    g_rand_free(dice);
    return written ? EXIT_DONE : verb_fail(error);
}

VERB(.name = "make-trace", .usage = "FILE", .main = make_trace,
     .summary = "Write a synthetic trace")

int main(int argc, char **argv)
{
    g_autofree char **words = g_new0(char *, argc + 2);
    memcpy(words + 1, argv, argc * sizeof *argv);
    words[1] = "make-trace";
    return verb_dispatch(argc + 1, words);
}
