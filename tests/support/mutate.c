#include "tests/support/mutate.h"

#include "analyzer/export/export.h"
#include "analyzer/gate/digest.h"
#include "analyzer/html/html.h"
#include "tests/support/random_records.h"

#include <string.h>

struct mutation {
    uint64_t seed;
    struct chunk_encoder *encoder;
    /* Types are picked evenly, so that the many frames do not take every change. */
    uint64_t types, rows[RECORD_TYPE_LIMIT];
    bool every_row;
    uint64_t field;
};

static uint64_t below(struct mutation *mutation, uint64_t limit)
{
    return random_next(&mutation->seed) % limit;
}

static void count(void *user, enum record_type type, const union record *)
{
    ((struct mutation *)user)->rows[type]++;
}

static void change_field(struct mutation *mutation, enum record_type type, union record *record)
{
    const char *kind = record_layout(type)->fields;
    char *field = (char *)record;
    for (uint64_t skip = (mutation->field + type) % strlen(kind); skip; skip--)
        field += field_size(*kind++);
    if (*kind == FIELD_TEXT)
        *(struct text *)field = random_text(&mutation->seed);
    else if (below(mutation, 3))
        *(int64_t *)field = random_integer(&mutation->seed);
    else
        *(uint64_t *)field += (below(mutation, 41) - 20) << below(mutation, 20);
}

static void copy(void *user, enum record_type type, const union record *original)
{
    struct mutation *mutation = user;
    union record record;
    memcpy(&record, original, record_layout(type)->size);
    if (mutation->types >> type & 1 &&
        (mutation->every_row || !below(mutation, mutation->rows[type]))) {
        uint64_t action = mutation->every_row ? UINT64_MAX : below(mutation, 6);
        if (action == 0)
            return;
        if (action <= 2)
            chunk_encoder_add(mutation->encoder, type, original);
        if (action == 1)
            type = random_record(&mutation->seed, &record);
        else
            change_field(mutation, type, &record);
    }
    chunk_encoder_add(mutation->encoder, type, &record);
}

/* With `out`, each chunk is written again after its records have been visited. */
static void walk(struct text trace, record_visitor *visit, struct mutation *mutation,
                 struct buffer *out)
{
    struct chunk_decoder *decoder = chunk_decoder_create();
    for (struct chunk_info info; chunk_decoder_open(decoder, trace, &info) == CHUNK_OK;) {
        chunk_decoder_visit(decoder, ALL_RECORDS, visit, mutation);
        trace = (struct text){trace.data + info.size, trace.size - info.size};
        if (out) {
            struct text chunk = chunk_encoder_finish(mutation->encoder, info.sequence);
            buffer_append(out, chunk.data, chunk.size);
        }
    }
    chunk_decoder_destroy(decoder);
}

void mutate_trace(struct text trace, uint64_t seed, struct buffer *out)
{
    struct mutation mutation = {.seed = seed, .encoder = chunk_encoder_create()};
    mutation.types = random_next(&mutation.seed);
    mutation.types &= random_next(&mutation.seed);
    mutation.every_row = !below(&mutation, 4);
    mutation.field = below(&mutation, 1 << 20);
    walk(trace, count, &mutation, nullptr);
    walk(trace, copy, &mutation, out);
    chunk_encoder_destroy(mutation.encoder);
}

static void export_everything(struct run *run, FILE *out)
{
    struct selection selection = {run, nullptr, -INFINITY, INFINITY};
    export_csv(&selection, out);
    export_perfetto(&selection, out);
    selection.window = run->window_count ? run->windows[0] : nullptr;
    export_mangohud(&selection, out);
}

bool render_everything(struct text trace)
{
    g_autoptr(GError) error = nullptr;
    struct run *run = run_open_bytes(trace, &error);
    if (!run)
        return false;
    g_autofree char *text = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    g_autoptr(cJSON) report = report_build(run);
    json_print(report, out);
    report_print(report, false, out);
    html_write_report(run, report, out);
    export_everything(run, out);
    struct digest *digest = digest_create("mutated");
    if (run->window_count)
        digest_fill(digest, run, &(struct reading){.with_shares = true});
    digest_destroy(digest);
    fclose(out);
    run_close(run);
    g_assert(g_utf8_validate_len(text, size, nullptr) && !memchr(text, '\x1b', size));
    return true;
}
