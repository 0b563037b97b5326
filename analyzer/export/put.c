#include "analyzer/export/put.h"

#include <glib.h>
#include <math.h>

enum { LONGEST_NUMBER = 24 };

void put_scaled(struct buffer *out, int64_t value, int decimals)
{
    /* Twice the room, so that the copy can have a fixed size. */
    char digits[2 * LONGEST_NUMBER] = {}, *end = digits + LONGEST_NUMBER, *at = end;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    for (; decimals > 0; decimals--, rest /= 10)
        if (at < end || rest % 10)
            *--at = '0' + rest % 10;
    if (at < end)
        *--at = '.';
    do
        *--at = '0' + rest % 10;
    while (rest /= 10);
    if (value < 0)
        *--at = '-';
    if (buffer_reserve(out, LONGEST_NUMBER)) {
        memcpy(out->data + out->size, at, LONGEST_NUMBER);
        out->size += end - at;
    }
}

void put_real(struct buffer *out, double value, int decimals, const char *otherwise)
{
    for (int i = 0; i < decimals; i++)
        value *= 10;
    if (fabs(value) < 0x1p63)
        put_scaled(out, (int64_t)(value + copysign(0.5, value)), decimals);
    else
        put_text(out, otherwise);
}

void put_flush(struct buffer *out, FILE *file)
{
    if (out->failed)
        g_error("out of memory");
    if (out->size)
        fwrite(out->data, 1, out->size, file);
    out->size = 0;
}
