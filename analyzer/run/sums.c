#include "analyzer/run/private.h"

void sums_add(struct frame_sums *sums, const struct record_frame *frame, double sign)
{
    int64_t fields[FRAME_FIELDS];
    memcpy(fields, frame, sizeof fields);
    sums->frames += sign;
    for (size_t i = 0; i < FRAME_FIELDS; i++) {
        if (fields[i] > 0)
            sums->total[i] += sign * (double)fields[i];
        else if (fields[i] < 0)
            sums->unmeasured[i] += sign;
    }
}

void sums_merge(struct frame_sums *into, const struct frame_sums *from)
{
    into->frames += from->frames;
    for (size_t i = 0; i < FRAME_FIELDS; i++) {
        into->total[i] += from->total[i];
        into->unmeasured[i] += from->unmeasured[i];
    }
}

double frame_sum(const struct frame_sums *sums, size_t field)
{
    return sums->unmeasured[field] < sums->frames ? sums->total[field] : NAN;
}

double frame_mean(const struct frame_sums *sums, size_t field)
{
    return frame_sum(sums, field) / (sums->frames - sums->unmeasured[field]);
}
