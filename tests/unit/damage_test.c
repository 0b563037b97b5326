#include "tests/support/report_asserts.h"

#include "format/recovery.h"

#include <unistd.h>
#include <zstd.h>

enum { CHUNKS = 5, CHUNK_FRAMES = 10 };

static struct builder trace;
static size_t chunk_ends[CHUNKS + 1]; /* the first is that of the process record */

static int make_trace(void **)
{
    builder_init(&trace, "");
    for (int chunk = 0; chunk <= CHUNKS; chunk++) {
        if (chunk) {
            builder_steady(&trace, CHUNK_FRAMES, 1000);
            builder_flush(&trace);
        }
        chunk_ends[chunk] = trace.bytes.size;
    }
    builder_end(&trace);
    return 0;
}

static int free_trace(void **)
{
    builder_finish(&trace);
    return 0;
}

static cJSON *report_on(const void *bytes, size_t size)
{
    struct run *run = run_open_bytes((struct text){bytes, size}, nullptr);
    cJSON *report = run ? report_build(run) : nullptr;
    run_close(run);
    return report;
}

static double frames_in(const cJSON *report)
{
    return fmax(json_number(item_at(report, "windows", 0), "frames"), 0);
}

static void assert_refused(struct text bytes, const char *reason)
{
    g_autoptr(GError) error = nullptr;
    assert_null(run_open_bytes(bytes, &error));
    assert_contains(error->message, reason);
}

TEST(a_cut_anywhere_keeps_the_chunks_before_it)
{
    for (size_t size = chunk_ends[0], whole = 0; size < trace.bytes.size; size++) {
        whole += whole < CHUNKS && size == chunk_ends[whole + 1];
        g_autoptr(cJSON) report = report_on(trace.bytes.data, size);
        assert_int_equal(frames_in(report), whole * CHUNK_FRAMES);
        assert_true(cJSON_IsFalse(json_get(report, "complete")));
        assert_contains(finding_text(report, "cut"), "cut off");
    }
}

TEST(a_bad_byte_anywhere_costs_at_most_its_chunk)
{
    for (size_t at = 0; at < trace.bytes.size; at++) {
        trace.bytes.data[at] ^= 0xff;
        g_autoptr(cJSON) report = report_on(trace.bytes.data, trace.bytes.size);
        trace.bytes.data[at] ^= 0xff;
        bool holds_frames = at >= chunk_ends[0] && at < chunk_ends[CHUNKS];
        assert_int_equal(frames_in(report), (CHUNKS - holds_frames) * CHUNK_FRAMES);
        assert_true(cJSON_IsFalse(json_get(report, "complete")));
    }
}

TEST(missing_frames_are_named)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, trace.bytes.data, trace.bytes.size);
    g_byte_array_remove_range(bytes, chunk_ends[2], chunk_ends[3] - chunk_ends[2]);
    g_autoptr(cJSON) report = report_on(bytes->data, bytes->len);
    assert_contains(finding_text(report, "damaged"), "10 frames: 20 to 29");
}

TEST(a_repeated_trace_is_not_counted_twice)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (int i = 0; i < 2; i++)
        g_byte_array_append(bytes, trace.bytes.data, trace.bytes.size);
    g_autoptr(cJSON) report = report_on(bytes->data, bytes->len);
    assert_int_equal(frames_in(report), CHUNKS * CHUNK_FRAMES);
    assert_true(cJSON_IsFalse(json_get(report, "complete")));
}

TEST(what_is_no_trace_is_refused_with_the_reason)
{
    char packed[64];
    assert_refused(text_of(""), "is empty");
    assert_refused(text_of("frame,ms\n"), "not a gputrace trace");
    assert_refused((struct text){packed, ZSTD_compress(packed, sizeof packed, "other", 5, 1)},
                   "not a gputrace trace");
    assert_refused((struct text){packed, ZSTD_compress(packed, sizeof packed, "GPTR\2", 6, 1)},
                   "upgrade");
    assert_refused((struct text){(char *)trace.bytes.data, 20}, "cut off");
}

TEST(a_small_file_cannot_claim_endless_records)
{
    struct buffer bomb = {};
    for (int sequence = 0; sequence < 100; sequence++) {
        uint8_t plain[32] = CHUNK_MAGIC, *end = plain + strlen(CHUNK_MAGIC), packed[128];
        const uint64_t numbers[] = {FORMAT_VERSION, sequence, RECORD_totals, CHUNK_MAX_ROWS, 0};
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            end = varint_put(end, numbers[i]);
        buffer_append(&bomb, packed, ZSTD_compress(packed, sizeof packed, plain, end - plain, 1));
    }
    assert_refused(buffer_text(&bomb), "over the limit of 2 million records");
    buffer_finish(&bomb);
}

struct growing_file {
    int descriptor;
    size_t size;
    int frames_seen;
};

static void finish_file(void *user, enum record_type, const union record *)
{
    struct growing_file *file = user;
    struct text rest = {(char *)trace.bytes.data + file->size, trace.bytes.size - file->size};
    if (!file->frames_seen++)
        assert_true(write_all(file->descriptor, rest));
}

TEST(a_file_that_is_finished_while_it_is_read_is_whole)
{
    for (size_t torn = 0; torn < 20; torn += 10) {
        g_autofree char *path = nullptr;
        struct growing_file file = {g_file_open_tmp(nullptr, &path, nullptr),
                                    .size = chunk_ends[2] + torn};
        assert_true(write_all(file.descriptor, (struct text){(char *)trace.bytes.data, file.size}));
        struct trace read;
        assert_true(trace_init(
            &read, path, &(struct trace_listener){RECORD_BIT(frame), finish_file, &file}, nullptr));
        assert_int_equal(file.frames_seen, CHUNKS * CHUNK_FRAMES);
        assert_true(read.types & RECORD_BIT(end));
        assert_false(read.damage.cut || read.damage.places || read.damage.missing_chunks);
        trace_finish(&read);
        close(file.descriptor);
        unlink(path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_anywhere_keeps_the_chunks_before_it),
        cmocka_unit_test(a_bad_byte_anywhere_costs_at_most_its_chunk),
        cmocka_unit_test(a_file_that_is_finished_while_it_is_read_is_whole),
        cmocka_unit_test(missing_frames_are_named),
        cmocka_unit_test(a_repeated_trace_is_not_counted_twice),
        cmocka_unit_test(what_is_no_trace_is_refused_with_the_reason),
        cmocka_unit_test(a_small_file_cannot_claim_endless_records),
    };
    return cmocka_run_group_tests(tests, make_trace, free_trace);
}
