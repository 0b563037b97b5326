#include "shim/gl/uploads.h"

#define SLOW_UPLOAD_NS (100 * MICROSECOND)

enum { EXACT_UPLOADS = 64, SMALL_BYTES = 64 << 10, STRIDE = 16 };

void upload_begin(struct call *call, int64_t bytes)
{
    struct work *work = &call->thread->work;
    if ((uint64_t)bytes > SMALL_BYTES) {
        call_time(call, CLASS_BUFFER);
        call->is_large = true;
    } else if (work->had_slow_upload) {
        call_time(call, CLASS_BUFFER);
    } else if (work->small_uploads < EXACT_UPLOADS) {
        work->small_uploads++;
        call_time_as_sample(call, CLASS_BUFFER, 1);
    } else if (thread_random(call->thread) % STRIDE == 0) {
        call_time_as_sample(call, CLASS_BUFFER, STRIDE);
    }
}

void upload_end(struct call *call)
{
    if (call->timed ? call->is_large || call->duration_ns < SLOW_UPLOAD_NS
                    : PEEK(clock_tick) == call->tick)
        return;
    call->thread->work.had_slow_upload = true;
    call->weight = 1;
}
