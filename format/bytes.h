/* Byte strings, a growing buffer and a bounded cursor, with the varints that the format uses. */
#pragma once

#include "format/hints.h"

#include <stddef.h>
#include <stdint.h>

/* Borrowed bytes with no terminator. The same size in 32-bit and 64-bit builds. */
struct text {
    alignas(8) const char *data;
    alignas(8) size_t size;
};

struct text text_of(const char *string); /* nullptr is empty */
bool text_is(struct text text, const char *string);
struct text text_trimmed(struct text text); /* of blanks at both ends */

static inline bool letter_is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r';
}

/* Starts zeroed. When memory runs out `failed` is set and later appends do nothing. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
};

enum { VARINT_MAX = 10 };

COLD bool buffer_grow(struct buffer *buffer, size_t extra);
void buffer_append(struct buffer *buffer, const void *data, size_t size);
/* Appends to the text, keeping a terminator after it. */
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_finish(struct buffer *buffer);

static inline bool buffer_reserve(struct buffer *buffer, size_t extra)
{
    return buffer->capacity - buffer->size >= extra || buffer_grow(buffer, extra);
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return (struct text){(const char *)buffer->data, buffer->size};
}

static inline uint8_t *varint_put(uint8_t *out, uint64_t value)
{
    for (; UNLIKELY(value >= 0x80); value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

static inline void buffer_varint(struct buffer *buffer, uint64_t value)
{
    if (buffer_reserve(buffer, VARINT_MAX))
        buffer->size = varint_put(buffer->data + buffer->size, value) - buffer->data;
}

static inline uint64_t zigzag(uint64_t value)
{
    return (value << 1) ^ (0 - (value >> 63));
}

static inline uint64_t unzigzag(uint64_t value)
{
    return (value >> 1) ^ (0 - (value & 1));
}

/* Reading past the end sets `failed` and yields zeros. */
struct cursor {
    const uint8_t *at, *end;
    bool failed;
};

static inline struct cursor cursor_over(struct text text)
{
    const uint8_t *start = (const uint8_t *)(text.data ? text.data : "");
    return (struct cursor){start, start + text.size, false};
}

static inline bool cursor_has_more(const struct cursor *cursor)
{
    return cursor->at < cursor->end && !cursor->failed;
}

static inline uint64_t cursor_varint(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; LIKELY(cursor->at < cursor->end && shift < 64); shift += 7) {
        /* NOLINTNEXTLINE(*ArrayBound): the cursor is short of its end */
        uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (LIKELY(byte < 0x80))
            return value;
    }
    cursor->failed = true;
    return 0;
}

/* A varint length and that many bytes. */
struct text cursor_text(struct cursor *cursor);

/* Takes the text up to the next separator off the front of `rest`. False when none is left. */
bool text_split(struct text *rest, char separator, struct text *piece);
