#include "format/row.h"

#include <string.h>

/* A row is its type, its size in four bytes, and its fields. */
enum { ROW_HEADER = 1 + sizeof(uint32_t) };

size_t row_size_bound(enum record_type type, const void *record)
{
    const struct record_layout *layout = record_layout(type);
    size_t size = ROW_HEADER + layout->size / sizeof(int64_t) * VARINT_MAX;
    if (LIKELY(!(RECORDS_WITH_TEXT >> type & 1)))
        return size;
    const char *field = record;
    for (const char *kind = layout->fields; *kind; field += field_size(*kind++))
        size += *kind == FIELD_TEXT ? ((const struct text *)field)->size : 0;
    return size;
}

size_t row_encode(enum record_type type, const void *record, uint8_t *out)
{
    uint8_t *at = out + ROW_HEADER;
    const char *field = record;
    for (const char *kind = record_layout(type)->fields; *kind; field += field_size(*kind++)) {
        if (LIKELY(*kind != FIELD_TEXT)) {
            at = varint_put(at, zigzag(*(const uint64_t *)field));
            continue;
        }
        const struct text *text = (const struct text *)field;
        at = varint_put(at, text->size);
        if (text->size)
            at = mempcpy(at, text->data, text->size);
    }
    uint32_t size = at - out - ROW_HEADER;
    out[0] = type;
    memcpy(out + 1, &size, sizeof size);
    return at - out;
}

static bool decode_fields(const struct record_layout *layout, struct cursor row, char *field)
{
    for (const char *kind = layout->fields; *kind; field += field_size(*kind++)) {
        bool present = LIKELY(cursor_has_more(&row));
        if (UNLIKELY(*kind == FIELD_TEXT))
            *(struct text *)field = present ? cursor_text(&row) : text_of("");
        else
            *(int64_t *)field = present ? (int64_t)unzigzag(cursor_varint(&row)) : UNMEASURED;
    }
    return !row.failed;
}

HOT bool rows_decode(struct text rows, record_visitor *visit, void *user)
{
    struct cursor cursor = cursor_over(rows);
    while (cursor.end - cursor.at >= ROW_HEADER) {
        /* NOLINTNEXTLINE(*ArrayBound): the cursor is short of its end */
        uint8_t type = cursor.at[0];
        uint32_t size;
        memcpy(&size, cursor.at + 1, sizeof size);
        cursor.at += ROW_HEADER;
        if (size > (size_t)(cursor.end - cursor.at))
            return false;
        const struct record_layout *layout = record_layout(type);
        union record record;
        if (layout) {
            struct cursor row = {cursor.at, cursor.at + size, false};
            if (!decode_fields(layout, row, (char *)&record))
                return false;
            visit(user, type, &record);
        }
        cursor.at += size;
    }
    return cursor.at == cursor.end;
}
