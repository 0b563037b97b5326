/*
 * Writes a trace for the tests of the page and the exports.
 *   page_trace FILE small TEXT   known frames and stalls; every name in it is TEXT
 *   page_trace FILE crowded      a million noisy frames, 50,000 stalls and 10,000 programs
 *   page_trace FILE empty        no frames
 */
#include "tests/support/builder.h"

enum { USUAL_US = 10000, OTHER_THREAD = BUILDER_THREAD + 1 };
enum { CROWDED_FRAMES = 1000000, CROWDED_STALL_EVERY = 20, CROWDED_PROGRAMS = 10000 };

static void define_program(struct builder *builder, int64_t hash, struct text defines)
{
    uint8_t sources[VARINT_MAX];
    int64_t source = hash ^ INT64_C(1) << 62;
    BUILDER_ADD(builder, source, .hash = source, .body_hash = hash % 100 + 1, .defines = defines);
    BUILDER_ADD(builder, program, .hash = hash,
                .sources = {(char *)sources, varint_put(sources, source) - sources});
    BUILDER_ADD(builder, build, .time_us = builder->now_us, .duration_us = 50, .step = BUILD_LINK,
                .build = hash, .hash = hash, .status = STATUS_OK, .thread = BUILDER_THREAD,
                .call = text_of("glLinkProgram"));
}

static void stall_in_first_use(struct builder *builder, int64_t hash, int64_t us)
{
    BUILDER_ADD(builder, build, .time_us = builder->now_us + 100, .duration_us = us,
                .step = BUILD_FIRST_USE, .build = hash, .hash = hash, .thread = BUILDER_THREAD,
                .stack = 1, .call = text_of("glDrawArrays"));
    builder_frame(
        builder,
        (struct record_frame){.interval_us = USUAL_US + us, .first_use_us = us, .new_states = 1},
        1000);
}

static void define_names(struct builder *builder, struct text name)
{
    BUILDER_ADD(builder, context, .id = 1, .renderer = name, .vendor = name, .version = name);
    BUILDER_ADD(builder, window, .id = 2, .title = name);
    BUILDER_ADD(builder, thread, .id = BUILDER_THREAD, .name = name);
    BUILDER_ADD(builder, module, .id = 1, .path = name);
    BUILDER_ADD(builder, stack, .id = 1, .frames = text_of("\x01\x10\x01\x20"));
    BUILDER_ADD(builder, program_label, .hash = 1, .label = name);
    BUILDER_ADD(builder, pass_info, .id = 1, .width = 64, .height = 64, .group = name,
                .format = name, .target_label = name);
    BUILDER_ADD(builder, event, .time_us = 5000, .kind = EVENT_MARK, .text = name);
    define_program(builder, 1, name);
}

static void add_frame_with_pass(struct builder *builder)
{
    int64_t frame =
        builder_frame(builder,
                      (struct record_frame){
                          .interval_us = USUAL_US, .swap_us = 500, .draws = 10, .gpu_segments = 1},
                      0);
    BUILDER_ADD(builder, pass, .window = 1, .frame = frame, .pass = 1, .draws = 10);
    BUILDER_ADD(builder, gpu_segment, .window = 1, .frame = frame, .pass = 1, .submit_us = 2000,
                .busy_us = 1000, .lag_us = 1500);
}

/* Window 1 has 400 frames, with stalls in 100 and 300. Then window 2 has 50, with no GPU times. */
static void add_small(struct builder *builder, const char *name)
{
    define_names(builder, text_of(name));
    builder_scene(builder, 1, "menu");
    builder_steady(builder, 100, USUAL_US);
    stall_in_first_use(builder, 1, 80000);
    builder_steady(builder, 99, USUAL_US);
    builder_scene(builder, 2, name);
    builder_steady(builder, 100, USUAL_US);
    BUILDER_ADD(builder, slow_call, .time_us = builder->now_us + 100, .duration_us = 50000,
                .call_class = CLASS_TEXTURE, .thread = BUILDER_THREAD, .bytes = 1 << 24, .stack = 1,
                .call = text_of("glTexImage2D"), .label = text_of(name));
    builder_frame(
        builder, (struct record_frame){.interval_us = USUAL_US + 50000, .texture_us = 50000}, 1000);
    builder_steady(builder, 98, USUAL_US);
    add_frame_with_pass(builder);
    for (int i = 0; i < 50; i++)
        builder_frame(
            builder,
            (struct record_frame){
                .window = 2, .interval_us = 20000, .thread = OTHER_THREAD, .vertices = UNMEASURED},
            UNMEASURED);
}

static void add_crowded(struct builder *builder)
{
    GRand *dice = g_rand_new_with_seed(1);
    for (int64_t i = 1; i <= CROWDED_FRAMES; i++) {
        int64_t hash = (i / CROWDED_STALL_EVERY % CROWDED_PROGRAMS + 1) * INT64_C(0x12345678abcd);
        if (i % CROWDED_STALL_EVERY) {
            struct record_frame frame = {.interval_us = g_rand_int_range(dice, 5000, 16000),
                                         .draw_us = g_rand_int_range(dice, 0, 2000),
                                         .swap_us = g_rand_int_range(dice, 0, 2000),
                                         .thread_cpu_us = g_rand_int_range(dice, 4000, 5000)};
            builder_frame(builder, frame, g_rand_int_range(dice, 0, 5000));
            continue;
        }
        if (i / CROWDED_STALL_EVERY <= CROWDED_PROGRAMS) {
            g_autofree char *defines = g_strdup_printf("SHADER_NAME=surface\nA=%u\nB=%u",
                                                       g_rand_int(dice), g_rand_int(dice));
            define_program(builder, hash, text_of(defines));
        }
        stall_in_first_use(builder, hash, g_rand_int_range(dice, 40000, 200000));
    }
    g_rand_free(dice);
}

int main(int argc, char **argv)
{
    g_assert(argc >= 3);
    struct builder builder;
    builder_init(&builder, "");
    if (g_str_equal(argv[2], "small"))
        add_small(&builder, argv[3]);
    else if (g_str_equal(argv[2], "crowded"))
        add_crowded(&builder);
    struct text bytes = builder_end(&builder);
    bool written = g_file_set_contents(argv[1], bytes.data, (gssize)bytes.size, nullptr);
    builder_finish(&builder);
    return !written;
}
