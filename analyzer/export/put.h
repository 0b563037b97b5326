/* Appends text and numbers to a buffer, many times faster than printf: exports have millions. */
#pragma once

#include "format/bytes.h"

#include <stdio.h>
#include <string.h>

static inline void put_bytes(struct buffer *out, const char *bytes, size_t size)
{
    if (buffer_reserve(out, size)) {
        memcpy(out->data + out->size, bytes, size);
        out->size += size;
    }
}

static inline void put_text(struct buffer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

/* Writes value / 10^decimals, with no trailing zeros: 1500 with 3 decimals is 1.5. */
void put_scaled(struct buffer *out, int64_t value, int decimals);
/* Rounds to the decimals. NAN, and anything past 64 bits, is written as `otherwise`. */
void put_real(struct buffer *out, double value, int decimals, const char *otherwise);

/* Empties the buffer into the file. */
void put_flush(struct buffer *out, FILE *file);

static inline void put_flush_if_full(struct buffer *out, FILE *file)
{
    if (out->size >= 1 << 16)
        put_flush(out, file);
}
