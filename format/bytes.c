#include "format/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text text_of(const char *string)
{
    return (struct text){string, string ? strlen(string) : 0};
}

bool text_is(struct text text, const char *string)
{
    return text.size == strlen(string) && (!text.size || memcmp(text.data, string, text.size) == 0);
}

struct text text_trimmed(struct text text)
{
    while (text.size && letter_is_blank(*text.data))
        text = (struct text){text.data + 1, text.size - 1};
    while (text.size && letter_is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool text_split(struct text *rest, char separator, struct text *piece)
{
    if (!rest->size)
        return false;
    const char *end = memchr(rest->data, separator, rest->size);
    *piece = (struct text){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    size_t taken = piece->size + (end != nullptr);
    *rest = (struct text){rest->data + taken, rest->size - taken};
    return true;
}

bool buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->size + buffer->size / 2 + extra + 64;
    uint8_t *data = buffer->failed || capacity < extra ? nullptr : realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_append(struct buffer *buffer, const void *data, size_t size)
{
    if (UNLIKELY(!size || !buffer_reserve(buffer, size)))
        return;
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) {
        buffer->failed = true;
        return;
    }
    buffer_append(buffer, text, (size_t)size + 1);
    buffer->size -= !buffer->failed;
    free(text);
}

void buffer_finish(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){};
}

struct text cursor_text(struct cursor *cursor)
{
    uint64_t size = cursor_varint(cursor);
    if (size > (uint64_t)(cursor->end - cursor->at)) {
        cursor->failed = true;
        size = 0;
    }
    struct text text = {(const char *)cursor->at, size};
    cursor->at += size;
    return text;
}
