#include "format/chunk.h"
#include "tests/support/random_records.h"
#include "tests/support/unit.h"

#include <string.h>
#include <zstd.h>

static struct chunk_encoder *encoder;
static struct chunk_decoder *decoder;
static struct chunk_info info;

static struct text random_chunk(uint64_t seed, int rows, struct record_digest *digest)
{
    uint64_t sequence = seed;
    while (rows--) {
        union record record;
        enum record_type type = random_record(&seed, &record);
        chunk_encoder_add(encoder, type, &record);
        record_digest_add(digest, type, &record);
    }
    return chunk_encoder_finish(encoder, sequence);
}

static bool holds(const struct record_digest *expected)
{
    struct record_digest actual = {};
    return chunk_decoder_visit(decoder, ALL_RECORDS, record_digest_add, &actual) &&
           memcmp(&actual, expected, sizeof actual) == 0;
}

static enum chunk_status open_plain(const char *plain, size_t size)
{
    char packed[256];
    size = ZSTD_compress(packed, sizeof packed, plain, size, 1);
    return chunk_decoder_open(decoder, (struct text){packed, size}, &info);
}

/* Magic, version 1 and sequence 0, then the blocks. */
#define OPEN_BLOCKS(blocks) open_plain("GPTR\1\0" blocks, sizeof "GPTR\1\0" blocks - 1)

TEST(random_records_come_back_the_same)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct record_digest digest = {};
        struct text chunk = random_chunk(seed, seed * 5, &digest);
        assert_int_equal(chunk_decoder_open(decoder, chunk, &info), CHUNK_OK);
        assert_int_equal(info.size, chunk.size);
        assert_int_equal(info.sequence, seed);
        assert_true(holds(&digest));
    }
}

TEST(a_predicted_field_always_follows_an_integer)
{
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++) {
        const struct record_layout *layout = record_layout(type);
        size_t size = 0;
        char before = FIELD_TEXT;
        for (const char *kind = layout ? layout->fields : ""; *kind; before = *kind++) {
            assert_true(before != FIELD_TEXT || *kind == FIELD_INT || *kind == FIELD_TEXT);
            size += field_size(*kind);
        }
        assert_int_equal(size, layout ? layout->size : 0);
    }
}

TEST(a_full_encoder_is_within_a_readers_limits)
{
    struct record_digest digest = {};
    for (union record record = {.totals = {}}; !chunk_encoder_is_full(encoder);) {
        chunk_encoder_add(encoder, RECORD_totals, &record);
        record_digest_add(&digest, RECORD_totals, &record);
    }
    struct text chunk = chunk_encoder_finish(encoder, 0);
    assert_in_range(chunk.size, 1, 40);
    assert_int_equal(chunk_decoder_open(decoder, chunk, &info), CHUNK_OK);
    assert_true(holds(&digest));
}

TEST(every_cut_is_seen_as_a_cut)
{
    struct text chunk = random_chunk(7, 60, &(struct record_digest){});
    while (--chunk.size)
        assert_int_equal(chunk_decoder_open(decoder, chunk, &info), CHUNK_CUT);
}

TEST(no_flipped_bit_gives_wrong_records)
{
    struct record_digest digest = {};
    struct text chunk = random_chunk(8, 20, &digest);
    for (size_t bit = 0; bit < chunk.size * 8; bit++) {
        uint8_t *byte = (uint8_t *)chunk.data + bit / 8;
        *byte ^= 1 << bit % 8;
        assert_true(chunk_decoder_open(decoder, chunk, &info) != CHUNK_OK || holds(&digest));
        *byte ^= 1 << bit % 8;
    }
}

static void keep(void *kept, enum record_type type, const union record *record)
{
    assert_int_equal(type, RECORD_end);
    *(struct record_end *)kept = record->end;
}

static struct record_end only_end(void)
{
    struct record_end end = {};
    assert_true(chunk_decoder_visit(decoder, ALL_RECORDS, keep, &end));
    return end;
}

TEST(unknown_records_and_columns_are_skipped)
{
    /* Types 63 and 200, then an end record with a third column. */
    assert_int_equal(OPEN_BLOCKS("\77\1\1x\310\1\1\1x\12\1\3\16\2\176"), CHUNK_OK);
    assert_int_equal(info.types, RECORD_BIT(end));
    assert_int_equal(only_end().time_us, 7);
    assert_int_equal(only_end().how, END_EXIT);
}

TEST(absent_columns_are_unmeasured)
{
    assert_int_equal(OPEN_BLOCKS("\12\1\1\16"), CHUNK_OK);
    assert_int_equal(only_end().time_us, 7);
    assert_int_equal(only_end().how, UNMEASURED);
}

TEST(a_short_column_yields_no_rows)
{
    struct record_digest digest = {};
    assert_int_equal(OPEN_BLOCKS("\12\5\1\16"), CHUNK_OK);
    assert_false(chunk_decoder_visit(decoder, ALL_RECORDS, record_digest_add, &digest));
    assert_int_equal(digest.rows, 0);
}

TEST(each_refusal_has_its_own_status)
{
    static const char huge[] = "\x28\xb5\x2f\xfd\xa0\0\0\0\x70\1\0\0";
    assert_int_equal(chunk_decoder_open(decoder, text_of("frame,ms\n"), &info), CHUNK_FOREIGN);
    assert_int_equal(open_plain("some other file", 15), CHUNK_FOREIGN);
    assert_int_equal(open_plain("GPTR\177", 5), CHUNK_TOO_NEW);
    assert_int_equal(OPEN_BLOCKS("\12\1\177"), CHUNK_DAMAGED);
    assert_int_equal(OPEN_BLOCKS("\12\1\0\12\1\0"), CHUNK_DAMAGED);
    assert_int_equal(OPEN_BLOCKS("\12\377\377\377\177\0"), CHUNK_TOO_LARGE);
    assert_int_equal(chunk_decoder_open(decoder, (struct text){huge, sizeof huge - 1}, &info),
                     CHUNK_TOO_LARGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_records_come_back_the_same),
        cmocka_unit_test(a_predicted_field_always_follows_an_integer),
        cmocka_unit_test(a_full_encoder_is_within_a_readers_limits),
        cmocka_unit_test(every_cut_is_seen_as_a_cut),
        cmocka_unit_test(no_flipped_bit_gives_wrong_records),
        cmocka_unit_test(unknown_records_and_columns_are_skipped),
        cmocka_unit_test(absent_columns_are_unmeasured),
        cmocka_unit_test(a_short_column_yields_no_rows),
        cmocka_unit_test(each_refusal_has_its_own_status),
    };
    encoder = chunk_encoder_create();
    decoder = chunk_decoder_create();
    int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    chunk_encoder_destroy(encoder);
    chunk_decoder_destroy(decoder);
    return failed;
}
