#include "shim/gl/samples.h"

#include "shim/frames/call.h"

/* Later draws are sampled about once in this much drawing, which bounds the clock's share. */
static constexpr int64_t DRAW_SPACING_NS = 150 * MICROSECOND;
static constexpr int64_t SLOW_UPLOAD_NS = 100 * MICROSECOND;

enum { EXACT_DRAWS = 32, MAX_DRAW_STRIDE = 256 };
enum { EXACT_UPLOADS = 64, SMALL_BYTES = 64 << 10, UPLOAD_STRIDE = 16 };
/* A frame's first calls are a small part of it once so many frames in a row have had so many. */
enum { CROWDED_FRAMES = 16, CROWD = 256 };

static uint32_t next_random(struct samples *samples)
{
    return (samples->random = samples->random * 1664525 + 1013904223) >> 16;
}

void samples_time_next_draw(struct samples *samples)
{
    samples->draws_until_timed = samples->draw_weight = 1;
}

void samples_restart(struct samples *samples)
{
    samples_time_next_draw(samples);
    samples->uploads = 0;
    samples->had_slow_upload = false;
}

static void count_crowded_frame(uint8_t *frames, int64_t calls)
{
    *frames = calls < CROWD ? 0 : MIN(*frames + 1, CROWDED_FRAMES);
}

void samples_note_frame(struct samples *samples, int64_t draws)
{
    count_crowded_frame(&samples->frames_of_many_draws, draws);
    count_crowded_frame(&samples->frames_of_many_uploads, samples->uploads);
}

static void choose_next_draw(struct thread *thread)
{
    struct samples *samples = &thread->samples;
    bool exact = samples->frames_of_many_draws < CROWDED_FRAMES &&
                 PEEK(thread->draws) - PEEK(thread->draws_handed_over) < EXACT_DRAWS;
    int32_t stride =
        (int32_t)MIN(DRAW_SPACING_NS / (samples->usual_draw_ns + 1) + 1, MAX_DRAW_STRIDE);
    samples->draws_until_timed = samples->draw_weight =
        exact ? 1 : 1 + (int32_t)next_random(samples) % (2 * stride - 1);
}

void sample_draw(struct call *call, int64_t vertices)
{
    struct samples *samples = &call->thread->samples;
    if (vertices >= samples->large_draw && samples->large_draw) {
        call_time_as_sample(call, CLASS_DRAW, 1);
        call->is_large = true;
        samples->draws_until_timed++; /* the others' sample does not stand for it */
    } else if (samples->draws_until_timed <= 0) {
        call_time_as_sample(call, CLASS_DRAW, samples->draw_weight);
        choose_next_draw(call->thread);
    }
}

void sample_draw_ended(struct call *call)
{
    int64_t *usual_ns = &call->thread->samples.usual_draw_ns;
    if (!call->skip && !call->is_large)
        *usual_ns += (MIN(call->duration_ns, DRAW_SPACING_NS) - *usual_ns) / 16;
}

HOT void upload_begin(struct call *call, int64_t bytes)
{
    struct samples *samples = &call->thread->samples;
    if ((uint64_t)bytes > SMALL_BYTES) {
        call_time(call, CLASS_BUFFER);
        call->is_large = true;
        return;
    }
    bool is_crowded = samples->frames_of_many_uploads == CROWDED_FRAMES;
    int32_t stride = UPLOAD_STRIDE << is_crowded;
    samples->uploads += samples->uploads < CROWD;
    if (samples->had_slow_upload)
        call_time(call, CLASS_BUFFER);
    else if (!is_crowded && samples->uploads <= EXACT_UPLOADS)
        call_time_as_sample(call, CLASS_BUFFER, 1);
    else if (!(next_random(samples) & (stride - 1)))
        call_time_as_sample(call, CLASS_BUFFER, stride);
}

HOT void upload_end(struct call *call)
{
    if (call->timed ? call->is_large || call->duration_ns < SLOW_UPLOAD_NS
                    : PEEK(clock_tick) == call->tick)
        return;
    call->thread->samples.had_slow_upload = true;
    call->weight = 1;
}
