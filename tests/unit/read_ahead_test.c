/* A file is read ahead and bytes in memory are not, so the two must give the same report. */
#include "tests/support/report_asserts.h"

#include <glib/gstdio.h>

enum { FRAMES = 60000, STALL_EVERY = 100, LONG_TEXT = 7 << 20 };

static struct builder trace;

static void add_stall(int number)
{
    g_autofree char *file = g_strdup_printf("level%d.pak", number);
    BUILDER_ADD(&trace, wait, .time_us = trace.now_us + 100, .duration_us = 80000,
                .thread = BUILDER_THREAD, .kind = WAIT_IO, .syscall = text_of("read"),
                .file = text_of(file));
    builder_frame(&trace,
                  (struct record_frame){.interval_us = 90000, .thread_cpu_us = 9000, .sleeps = 1},
                  1000);
}

static int make_trace(void **)
{
    g_autofree char *too_long_for_a_batch = g_strnfill(LONG_TEXT, 'x');
    builder_init(&trace, "");
    for (int number = 1; number <= FRAMES; number++) {
        if (number == FRAMES / 2)
            BUILDER_ADD(&trace, source, .hash = 1, .defines = text_of(too_long_for_a_batch));
        if (number % STALL_EVERY)
            builder_steady(&trace, 1, 10000 + number * 7 % 997);
        else
            add_stall(number);
    }
    builder_end(&trace);
    return 0;
}

static int free_trace(void **)
{
    builder_finish(&trace);
    return 0;
}

static cJSON *report_and_close(struct run *run)
{
    assert_non_null(run);
    cJSON *report = report_build(run);
    run_close(run);
    cJSON_DeleteItemFromObject(report, "trace");
    return report;
}

static cJSON *agreed_report(struct text bytes)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "read-ahead-XXXXXX", nullptr);
    assert_true(g_close(g_mkstemp(path), nullptr));
    assert_true(g_file_set_contents_full(path, bytes.data, (gssize)bytes.size, 0, 0600, nullptr));
    cJSON *from_file = report_and_close(run_open(path, nullptr));
    g_autoptr(cJSON) from_memory = report_and_close(run_open_bytes(bytes, nullptr));
    g_unlink(path);
    assert_true(cJSON_Compare(from_file, from_memory, true));
    return from_file;
}

TEST(a_long_trace_is_read_whole_with_its_texts)
{
    assert_true(trace.bytes.size > 512 << 10);
    g_autoptr(cJSON) report = agreed_report(buffer_text(&trace.bytes));
    assert_int_equal(json_number(item_at(report, "windows", 0), "frames"), FRAMES);
    assert_int_equal(cJSON_GetArraySize(json_get(report, "hitches")), FRAMES / STALL_EVERY);
    JSON_EACH (hitch, json_get(report, "hitches")) {
        g_autofree char *file = g_strdup_printf("level%.0f.pak", json_number(hitch, "frame") + 1);
        assert_contains(json_text(hitch, "culprit"), file);
    }
}

TEST(damage_and_a_cut_cost_no_more_than_otherwise)
{
    size_t size = trace.bytes.size;
    g_autofree char *bytes = g_memdup2(trace.bytes.data, size);
    for (size_t at = size / 3; at < size / 2; at += size / 50)
        bytes[at] ^= 0x55;
    memset(bytes + size * 2 / 3, 0, 3000);
    g_autoptr(cJSON) report = agreed_report((struct text){bytes, size - 1000});
    assert_in_range(json_number(item_at(report, "windows", 0), "frames"), FRAMES - 2000,
                    FRAMES - 1);
    assert_true(cJSON_IsFalse(json_get(report, "complete")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_trace_is_read_whole_with_its_texts),
        cmocka_unit_test(damage_and_a_cut_cost_no_more_than_otherwise),
    };
    return cmocka_run_group_tests(tests, make_trace, free_trace);
}
