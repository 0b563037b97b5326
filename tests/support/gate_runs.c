#include "tests/support/gate_runs.h"

#include <ftw.h>
#include <unistd.h>

enum { SCENE_FRAMES = 100, PASS_WORLD = 1, PASS_SPARKS, NEW_PROGRAM = 77, SHADER_FRAME = 50 };

static char *origin, *scratch;
static GRand *dice;

int scratch_enter(void **)
{
    origin = g_get_current_dir();
    scratch = g_dir_make_tmp("gate-XXXXXX", nullptr);
    dice = g_rand_new_with_seed(1);
    return chdir(scratch);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

int scratch_leave(void **)
{
    int failed = chdir(origin) || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_free(origin);
    g_free(scratch);
    g_rand_free(dice);
    return failed;
}

static void add_pass(struct builder *builder, int pass, int draws, int vertices, double gpu_us)
{
    int64_t frame = builder->next_frame[1];
    BUILDER_ADD(builder, pass, .window = 1, .frame = frame, .pass = pass, .draws = draws,
                .vertices = vertices);
    if (gpu_us > 0)
        BUILDER_ADD(builder, gpu_segment, .window = 1, .frame = frame, .pass = pass,
                    .busy_us = (int64_t)gpu_us, .lag_us = (int64_t)gpu_us);
}

static void add_frame(struct builder *builder, const struct variation *change, double speed,
                      int64_t stall_us, int upload)
{
    double gpu = change->no_gpu_times ? 0 : speed;
    add_pass(builder, PASS_WORLD, 29, 9000, gpu * 2500);
    add_pass(builder, PASS_SPARKS, 1, 1000 + change->spark_vertices,
             gpu * (500 + change->spark_gpu_us));
    int64_t cpu_us = (int64_t)(speed * (10000 + change->app_us)) + stall_us;
    builder_frame(builder,
                  (struct record_frame){.interval_us = cpu_us + change->sleep_us,
                                        .thread_cpu_us = cpu_us,
                                        .sleeps = change->sleep_us > 0,
                                        .draw_us = (int64_t)(speed * 2000),
                                        .swap_us = (int64_t)(speed * 4000),
                                        .draws = 30,
                                        .vertices = 10000 + change->spark_vertices,
                                        .sync_calls = change->sync_calls,
                                        .texture_bytes = upload,
                                        .gpu_segments = change->no_gpu_times ? 0 : 2},
                  change->no_gpu_times ? UNMEASURED : 0);
}

static void add_shaders(struct builder *builder, int count)
{
    for (int i = 0; i < count; i++) {
        BUILDER_ADD(builder, program, .hash = NEW_PROGRAM + i);
        BUILDER_ADD(builder, program_label, .hash = NEW_PROGRAM + i, .label = text_of("lava"));
        BUILDER_ADD(builder, build, .time_us = builder->now_us + 10, .duration_us = 10,
                    .step = BUILD_LINK, .hash = NEW_PROGRAM + i, .thread = BUILDER_THREAD);
    }
}

static void add_textures(struct builder *builder, int64_t count)
{
    BUILDER_ADD(builder, object_site, .time_us = builder->now_us, .site = 1, .kind = OBJECT_TEXTURE,
                .created = count, .live_bytes = count << 10);
}

static void add_scenes(struct builder *builder, const struct variation *change, double speed)
{
    const struct variation usual = {.no_gpu_times = change->no_gpu_times};
    builder_scene(builder, 1, "menu");
    add_textures(builder, 20);
    for (int i = 0; i < SCENE_FRAMES; i++)
        add_frame(builder, &usual, speed, i == 0 || i == change->startup_stall ? 50000 : 0,
                  i == change->menu_upload_frame ? 1 << 20 : 0);
    builder_scene(builder, 2, change->boss_name ? change->boss_name : "boss");
    for (int i = 0; i < (change->boss_frames ? change->boss_frames : SCENE_FRAMES); i++) {
        add_shaders(builder, i == SHADER_FRAME ? change->new_shaders : 0);
        add_frame(builder, change, speed, i == SHADER_FRAME ? change->stall_ms * 1000 : 0,
                  i == 0 ? change->first_frame_upload : 0);
        if (change->leaked_textures)
            add_textures(builder, 20 + (i + 1) * change->leaked_textures);
    }
}

void write_file(const char *path, struct text bytes)
{
    FILE *file = fopen(path, "we");
    g_assert(file);
    fwrite(bytes.data, 1, bytes.size, file);
    fclose(file);
}

static void write_run(const char *path, const struct variation *change, double started_s)
{
    double speed = (1 + change->machine) * g_rand_double_range(dice, 0.99, 1.01);
    struct builder builder = {.encoder = chunk_encoder_create()};
    BUILDER_ADD(&builder, process, .run_id = g_rand_int(dice), .cores = 4, .app = text_of("game"),
                .started_unix_us = (int64_t)(started_s * 1e6), .options = text_of(change->options));
    builder_flush(&builder);
    BUILDER_ADD(&builder, context, .id = 1,
                .renderer = text_of(change->renderer ? change->renderer : "Synthetic GPU"));
    BUILDER_ADD(&builder, pass_info, .id = PASS_WORLD, .group = text_of("world"));
    BUILDER_ADD(&builder, pass_info, .id = PASS_SPARKS, .group = text_of("sparks"));
    BUILDER_ADD(&builder, machine, .serial_ns = (int64_t)(3000 * speed),
                .parallel_ns = (int64_t)(1000 * speed), .others_us = UNMEASURED);
    add_scenes(&builder, change, speed);
    if (change->dies)
        BUILDER_ADD(&builder, end, .time_us = builder.now_us, .how = END_DIED);
    struct text bytes = builder_end(&builder);
    write_file(path, bytes);
    builder_finish(&builder);
}

void write_runs(const char *folder, int count, struct variation variation)
{
    g_mkdir_with_parents(folder, 0755);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%d.gputrace", folder, i);
        write_run(path, &variation, variation.started_s + 60 * i);
    }
}
