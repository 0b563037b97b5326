#include "analyzer/trace/store.h"

#include "analyzer/common/text.h"

struct record_store {
    GArray *records[RECORD_TYPE_LIMIT];
    GHashTable *places[RECORD_TYPE_LIMIT]; /* of definitions: id to index + 1 */
    GStringChunk *texts;
};

struct record_store *store_create(void)
{
    struct record_store *store = g_new0(struct record_store, 1);
    store->texts = g_string_chunk_new(1 << 14);
    return store;
}

void store_destroy(struct record_store *store)
{
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++) {
        g_clear_pointer(&store->records[type], g_array_unref);
        g_clear_pointer(&store->places[type], g_hash_table_unref);
    }
    g_string_chunk_free(store->texts);
    g_free(store);
}

uint64_t store_definition_types(void)
{
    uint64_t types = 0;
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++)
        if (record_layout(type) && record_layout(type)->scope == SCOPE_DEFINITION)
            types |= UINT64_C(1) << type;
    return types;
}

void record_keep_texts(GStringChunk *texts, enum record_type type, void *record)
{
    char *field = record;
    for (const char *kind = record_layout(type)->fields; *kind; field += field_size(*kind++)) {
        struct text *text = (struct text *)field;
        if (*kind == FIELD_TEXT)
            text->data =
                text->size ? g_string_chunk_insert_len(texts, text->data, (gssize)text->size) : "";
    }
}

void trace_keep_texts(const struct trace *trace, enum record_type type, void *record)
{
    record_keep_texts(trace->store->texts, type, record);
}

static void *record_at(GArray *records, size_t index)
{
    return records->data + index * g_array_get_element_size(records);
}

static void append(void *user, enum record_type type, const union record *record)
{
    struct trace *trace = user;
    GArray *records = g_array_append_vals(trace->store->records[type], record, 1);
    trace_keep_texts(trace, type, record_at(records, records->len - 1));
}

static int64_t first_field(const void *record)
{
    return *(const int64_t *)record;
}

const void *trace_definition(const struct trace *trace, enum record_type type, int64_t id)
{
    GHashTable *places = trace->store->places[type];
    size_t place = places ? (size_t)g_hash_table_lookup(places, (void *)id) : 0;
    return place ? record_at(trace->store->records[type], place - 1) : nullptr;
}

void store_define(struct trace *trace, enum record_type type, const union record *record)
{
    struct record_store *store = trace->store;
    size_t size = record_layout(type)->size;
    void *earlier = (void *)trace_definition(trace, type, first_field(record));
    if (earlier) {
        trace_keep_texts(trace, type, memcpy(earlier, record, size));
        return;
    }
    if (!store->places[type])
        store->places[type] = g_hash_table_new(nullptr, nullptr);
    if (!store->records[type])
        store->records[type] = g_array_new(false, false, size);
    append(trace, type, record);
    g_hash_table_insert(store->places[type], (void *)first_field(record),
                        GSIZE_TO_POINTER(store->records[type]->len));
}

static int by_time(const void *a, const void *b)
{
    return (first_field(a) > first_field(b)) - (first_field(a) < first_field(b));
}

const void *trace_records(struct trace *trace, enum record_type type, size_t *count)
{
    GArray **records = &trace->store->records[type];
    if (!*records) {
        *records = g_array_new(false, false, record_layout(type)->size);
        trace_visit(trace, UINT64_C(1) << type, append, trace);
        if (record_layout(type)->scope == SCOPE_TIME)
            g_array_sort(*records, by_time);
    }
    *count = (*records)->len;
    return (*records)->data;
}

size_t trace_index_at(struct trace *trace, enum record_type type, int64_t time_us)
{
    size_t low = 0, high;
    trace_records(trace, type, &high);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (first_field(record_at(trace->store->records[type], middle)) < time_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *trace_text(const struct trace *trace, struct text text)
{
    g_autofree char *line = clean_line(text);
    return g_string_chunk_insert_const(trace->store->texts, line);
}

const char *trace_text_or_null(const struct trace *trace, struct text text)
{
    return text.size ? trace_text(trace, text) : nullptr;
}

const char *trace_printf(const struct trace *trace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(trace->store->texts, text);
}
