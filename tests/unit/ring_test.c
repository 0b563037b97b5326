/* The live ring, the rows in it, and their recovery. */
#include "format/chunk.h"
#include "format/recovery.h"
#include "format/row.h"
#include "tests/support/random_records.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CAPACITY = 4096 };

static struct ring ring;
static struct buffer copy;

static int create_ring(void **)
{
    uint64_t run_id = 0;
    return getrandom(&run_id, 7, 0) != 7 || !ring_create(&ring, run_id, CAPACITY);
}

static int remove_ring(void **)
{
    unlink(ring.path);
    ring_close(&ring);
    buffer_finish(&copy);
    return 0;
}

static bool append(enum record_type type, const union record *record)
{
    uint8_t row[CAPACITY];
    size_t size = row_encode(type, record, row);
    assert_in_range(size, 1, row_size_bound(type, record));
    return ring_append(&ring, row, size);
}

static void append_frames(int first, int count)
{
    for (int frame = first; frame < first + count; frame++)
        assert_true(append(RECORD_frame, &(union record){.frame = {.window = 1, .frame = frame}}));
}

TEST(random_rows_survive_many_laps)
{
    struct record_digest sent = {}, received = {};
    uint64_t seed = 1, position = 0;
    for (int lap = 0; lap < 200; lap++) {
        union record record;
        for (enum record_type type; append(type = random_record(&seed, &record), &record);)
            record_digest_add(&sent, type, &record);
        copy.size = 0;
        position = ring_copy(&ring, position, &copy);
        assert_true(rows_decode(buffer_text(&copy), record_digest_add, &received));
        ring_release(&ring, lap, position, 0);
    }
    assert_true(position > 150 * CAPACITY);
    assert_memory_equal(&sent, &received, sizeof sent);
}

TEST(a_cut_row_is_not_visited)
{
    struct record_digest digest = {};
    append_frames(0, 1);
    ring_copy(&ring, 0, &copy);
    while (--copy.size)
        assert_false(rows_decode(buffer_text(&copy), record_digest_add, &digest));
    assert_int_equal(digest.rows, 0);
}

TEST(it_is_private_preallocated_and_unclaimable_while_its_owner_lives)
{
    struct stat file;
    struct ring other;
    assert_int_equal(stat(ring.path, &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    assert_true(file.st_blocks * 512 >= file.st_size);
    assert_true(ring_open_run(&other, ring.header->run_id));
    assert_false(ring_claim_if_dead(&other));
    ring_close(&other);
}

TEST(a_ring_that_another_reader_has_claimed_is_still_dead)
{
    struct ring first, second;
    assert_true(ring_open_run(&first, ring.header->run_id));
    assert_true(ring_open_run(&second, ring.header->run_id));
    assert_false(ring_is_dead(&first));
    unlink(ring.path);         /* or any traced app that starts could claim it */
    munmap(ring.lock_page, 1); /* as the owner's death does */
    ring.lock_page = nullptr;
    assert_true(ring_claim_if_dead(&first));
    assert_true(ring_is_dead(&second));
    assert_false(ring_claim_if_dead(&second));
    ring_close(&first);
    assert_true(ring_claim_if_dead(&second));
    ring_close(&second);
}

TEST(a_ring_with_a_wrong_header_does_not_open)
{
    struct ring other;
    ring.header->capacity *= 2;
    assert_false(ring_open(&other, ring.path));
    ring.header->capacity /= 2;
    ring.header->magic++;
    assert_false(ring_open(&other, ring.path));
}

struct contents {
    int64_t chunks, frames, how, lost;
    bool died_in_finish;
};

static void note(void *user, enum record_type type, const union record *record)
{
    struct contents *contents = user;
    if (type == RECORD_frame)
        assert_int_equal(record->frame.frame, contents->frames++);
    if (type == RECORD_end)
        contents->how = record->end.how;
    if (type == RECORD_event && record->event.kind == EVENT_LOST)
        contents->lost += record->event.value;
    if (type == RECORD_event && record->event.kind == EVENT_DIED_IN_CALL)
        contents->died_in_finish = text_is(record->event.text, "glFinish");
}

static struct contents contents_of(struct text bytes)
{
    struct contents contents = {};
    struct chunk_decoder *decoder = chunk_decoder_create();
    for (struct chunk_info info; bytes.size; bytes.data += info.size, bytes.size -= info.size) {
        assert_int_equal(chunk_decoder_open(decoder, bytes, &info), CHUNK_OK);
        assert_int_equal(info.sequence, contents.chunks++);
        assert_true(chunk_decoder_visit(decoder, ALL_RECORDS, note, &contents));
    }
    chunk_decoder_destroy(decoder);
    return contents;
}

TEST(a_live_tail_has_no_end_and_must_adjoin_the_file)
{
    append_frames(0, 5);
    recovery_tail(&ring, 3, false, &copy);
    assert_int_equal(copy.size, 0);
    recovery_tail(&ring, 0, false, &copy);
    assert_int_equal(contents_of(buffer_text(&copy)).frames, 5);
    assert_int_equal(contents_of(buffer_text(&copy)).how, 0);
}

/* Writes chunk 0 of a trace and then `extra`, folds the ring, and reads the file back. */
static struct contents fold_into_trace(uint64_t run_id, const char *extra)
{
    struct chunk_encoder *encoder = chunk_encoder_create();
    chunk_encoder_add(encoder, RECORD_process, &(union record){.process.run_id = run_id});
    struct text first = chunk_encoder_finish(encoder, 0);
    char *path = ring.header->trace_path, bytes[4096];
    snprintf(path, PATH_MAX, "/tmp/gputrace-ring-test.XXXXXX");
    int file = mkstemp(path);
    assert_true(write_all(file, first) && write_all(file, text_of(extra)));
    ring_release(&ring, 1, 0, first.size);
    chunk_encoder_destroy(encoder);

    recovery_fold(&ring);
    recovery_fold(&ring);
    assert_int_equal(access(ring.path, F_OK), -1);
    struct text trace = {bytes, pread(file, bytes, sizeof bytes, 0)};
    close(file);
    unlink(path);
    return contents_of(trace);
}

TEST(folding_replaces_a_torn_chunk_and_names_the_last_call)
{
    append_frames(0, 20);
    memcpy(ring.header->call_names + 1, "glFinish", sizeof "glFinish");
    ring.header->threads[3].id = 77;
    ring.header->threads[3].call = 1;
    ring.header->lost = 4;
    struct contents contents = fold_into_trace(ring.header->run_id, "\x28\xb5\x2f\xfd torn");
    assert_int_equal(contents.frames, 20);
    assert_int_equal(contents.lost, 4);
    assert_int_equal(contents.how, END_DIED);
    assert_true(contents.died_in_finish);
}

TEST(another_runs_trace_is_left_alone)
{
    append_frames(0, 20);
    assert_int_equal(fold_into_trace(ring.header->run_id + 1, "").chunks, 1);
}

#define RING_TEST(name) cmocka_unit_test_setup_teardown(name, create_ring, remove_ring)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RING_TEST(random_rows_survive_many_laps),
        RING_TEST(a_cut_row_is_not_visited),
        RING_TEST(it_is_private_preallocated_and_unclaimable_while_its_owner_lives),
        RING_TEST(a_ring_that_another_reader_has_claimed_is_still_dead),
        RING_TEST(a_ring_with_a_wrong_header_does_not_open),
        RING_TEST(a_live_tail_has_no_end_and_must_adjoin_the_file),
        RING_TEST(folding_replaces_a_torn_chunk_and_names_the_last_call),
        RING_TEST(another_runs_trace_is_left_alone),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
