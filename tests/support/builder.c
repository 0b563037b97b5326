#include "tests/support/builder.h"

enum { FLUSH_US = 200000, WIDTH = 640, HEIGHT = 360 };

void builder_init(struct builder *builder, const char *options)
{
    *builder = (struct builder){.encoder = chunk_encoder_create()};
    BUILDER_ADD(builder, process, .pid = BUILDER_THREAD, .run_id = 1,
                .started_unix_us = INT64_C(1700000000000000), .cores = 4, .memory_mb = 8192,
                .app = text_of("game"), .build_id = text_of("0123456789abcdef"),
                .os = text_of("Linux"), .cpu = text_of("Synthetic CPU"),
                .options = text_of(options), .recorder_version = text_of(GPUTRACE_VERSION));
    builder_flush(builder);
    BUILDER_ADD(builder, context, .id = 1, .share_group = 1, .window_system = text_of("GLX"),
                .api = text_of("OpenGL"), .vendor = text_of("Synthetic"),
                .renderer = text_of("Synthetic GPU"), .version = text_of("4.5"));
    BUILDER_ADD(builder, window, .id = 1, .width = WIDTH, .height = HEIGHT);
    BUILDER_ADD(builder, thread, .id = BUILDER_THREAD, .name = text_of("game"));
}

void builder_finish(struct builder *builder)
{
    cJSON_Delete(builder->report);
    run_close(builder->run);
    chunk_encoder_destroy(builder->encoder);
    buffer_finish(&builder->bytes);
}

void builder_flush(struct builder *builder)
{
    struct text chunk = chunk_encoder_finish(builder->encoder, builder->sequence++);
    buffer_append(&builder->bytes, chunk.data, chunk.size);
    builder->flushed_us = builder->now_us;
}

void builder_add(struct builder *builder, enum record_type type, const union record *record)
{
    if (chunk_encoder_is_full(builder->encoder))
        builder_flush(builder);
    chunk_encoder_add(builder->encoder, type, record);
}

static void fill(int64_t *field, int64_t value)
{
    if (!*field)
        *field = value;
}

int64_t builder_frame(struct builder *builder, struct record_frame frame, int64_t gpu_us)
{
    if (builder->now_us - builder->flushed_us >= FLUSH_US)
        builder_flush(builder);
    fill(&frame.window, 1);
    g_assert(frame.window <= BUILDER_WINDOWS);
    fill(&frame.frame, builder->next_frame[frame.window]);
    fill(&frame.work_us, frame.interval_us);
    fill(&frame.end_us, builder->now_us + frame.interval_us);
    fill(&frame.thread, BUILDER_THREAD);
    fill(&frame.context, 1);
    fill(&frame.scene, builder->scene);
    fill(&frame.width, WIDTH);
    fill(&frame.height, HEIGHT);
    fill(&frame.thread_cpu_us, frame.interval_us);
    fill(&frame.main_cpu_us, frame.thread_cpu_us);
    fill(&frame.process_cpu_us, frame.thread_cpu_us);
    fill(&frame.present_us, frame.swap_us);
    if (gpu_us == UNMEASURED) {
        fill(&frame.gpu_missing, GPU_TIMING_OFF);
    } else if (!frame.gpu_segments) {
        frame.gpu_segments = 1;
        BUILDER_ADD(builder, gpu_segment, .window = frame.window, .frame = frame.frame,
                    .busy_us = gpu_us, .lag_us = gpu_us);
    }
    builder_add(builder, RECORD_frame, &(union record){.frame = frame});
    builder->now_us = frame.end_us;
    builder->next_frame[frame.window] = frame.frame + 1;
    return frame.frame;
}

void builder_steady(struct builder *builder, int count, int64_t interval_us)
{
    while (count--)
        builder_frame(builder, (struct record_frame){.interval_us = interval_us, .draws = 10},
                      interval_us / 10);
}

void builder_scene(struct builder *builder, int64_t id, const char *name)
{
    BUILDER_ADD(builder, scene, .id = id, .name = text_of(name));
    builder->scene = id;
}

struct text builder_end(struct builder *builder)
{
    if (builder->encoder) {
        if (!(chunk_encoder_types(builder->encoder) & RECORD_BIT(end)))
            BUILDER_ADD(builder, end, .time_us = builder->now_us, .how = END_EXIT);
        builder_flush(builder);
        g_clear_pointer(&builder->encoder, chunk_encoder_destroy);
    }
    return buffer_text(&builder->bytes);
}

struct run *builder_run(struct builder *builder)
{
    if (!builder->run)
        builder->run = run_open_bytes(builder_end(builder), nullptr);
    g_assert(builder->run);
    return builder->run;
}

const cJSON *builder_report(struct builder *builder)
{
    if (!builder->report)
        builder->report = report_build(builder_run(builder));
    return builder->report;
}

char *builder_report_text(struct builder *builder)
{
    char *text = nullptr;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    report_print(builder_report(builder), false, out);
    fclose(out);
    return text;
}
