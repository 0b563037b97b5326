/* Makes synthetic traces: one window on one thread unless a test adds more. */
#pragma once

#include "analyzer/report.h"

enum { BUILDER_THREAD = 100, BUILDER_WINDOWS = 64 };

struct builder {
    struct chunk_encoder *encoder;
    struct buffer bytes; /* the finished chunks */
    uint64_t sequence;
    int64_t flushed_us;
    int64_t now_us; /* when the last frame ended */
    int64_t scene;
    int64_t next_frame[BUILDER_WINDOWS + 1]; /* by window */
    struct run *run;
    cJSON *report;
};

/* Writes the process "game", context 1, window 1 and its thread. `options` are name=value lines. */
void builder_init(struct builder *builder, const char *options);
/* Frees everything, the run and the report too. */
void builder_finish(struct builder *builder);

/* Any record: BUILDER_ADD(&builder, event, .kind = EVENT_MARK, .text = text_of("x")). */
#define BUILDER_ADD(builder, name, ...) \
    builder_add(builder, RECORD_##name, &(union record){.name = {__VA_ARGS__}})
void builder_add(struct builder *builder, enum record_type type, const union record *record);

/*
 * Adds the next frame and returns its number. Fields left at 0 are filled in: window, number, end,
 * thread, context, scene, size, and CPU times as if the thread ran throughout. A `gpu_us` of
 * UNMEASURED gives no GPU time; any other gives one segment, unless `gpu_segments` is set.
 */
int64_t builder_frame(struct builder *builder, struct record_frame frame, int64_t gpu_us);
/* Frames of 10 draws, with a tenth of the interval as GPU time. */
void builder_steady(struct builder *builder, int count, int64_t interval_us);
/* Defines a scene, and tags the frames that follow. */
void builder_scene(struct builder *builder, int64_t id, const char *name);
/* Ends the chunk. That also happens every 200 ms of frames, as in the recorder. */
void builder_flush(struct builder *builder);

/* Each of these ends the trace first. The builder owns the result. */
struct text builder_end(struct builder *builder);
struct run *builder_run(struct builder *builder);
const cJSON *builder_report(struct builder *builder);
/* The report as text, which the caller frees. */
char *builder_report_text(struct builder *builder);
