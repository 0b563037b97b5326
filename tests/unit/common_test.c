#include "analyzer/common/output.h"
#include "analyzer/common/text.h"
#include "tests/support/report_asserts.h"

#include <unistd.h>

static char *file_with(const char *bytes, size_t size)
{
    char *path = nullptr;
    close(g_file_open_tmp(nullptr, &path, nullptr));
    assert_true(g_file_set_contents(path, bytes, (gssize)size, nullptr));
    return path;
}

TEST(sorting_takes_any_doubles)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (size_t count = 1; count < 5000; count *= 4) {
        g_autofree double *values = g_new(double, count);
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += values[i] = g_rand_int_range(dice, -100000, 100000) / 8.0;
        assert_true(stats_summarize(values, count).sum == sum);
        for (size_t i = 1; i < count; i++)
            assert_true(values[i - 1] <= values[i]);
    }
}

TEST(statistics_leave_out_what_was_not_measured)
{
    struct summary summary = stats_summarize((double[]){4, NAN, 1, 2, 9}, 5);
    assert_int_equal(summary.count, 4);
    assert_true(summary.mean == 4 && summary.p50 == 3 && summary.slowest_1 == 9);
    assert_true(isnan(stats_summarize((double[]){NAN}, 1).max));
}

TEST(numbers_get_readable_units)
{
    assert_string_equal(format_number(-1234567.891, 2).text, "-1,234,567.89");
    assert_string_equal(format_number(0.12345, 5).text, "0.12345");
    assert_string_equal(format_ms(0.421).text, "0.42 ms");
    assert_string_equal(format_ms(1900).text, "1.9 s");
    assert_string_equal(format_ms(NAN).text, "-");
    assert_string_equal(format_bytes(1536).text, "1.5 KiB");
    assert_string_equal(format_count(1, "hitch").text, "1 hitch");
    assert_string_equal(format_count(2, "pass").text, "2 passes");
}

TEST(cleaning_keeps_ordinary_text)
{
    g_autofree char *line = clean_line((struct text){"é海\0\xc2\x9b\t\xe6\xb5", 11});
    g_autofree char *lines = clean_lines(text_of("a\tb\n\r"));
    assert_string_equal(line, "é海\\x00\\xc2\\x9b\\x09\\xe6\\xb5");
    assert_string_equal(lines, "a\tb\n\\x0d");
    assert_int_equal(text_width("\033[1mé海\033[0m"), 3);
}

TEST(the_nearest_name_is_found)
{
    const char *const names[] = {"soft", "target_fps", "hard"};
    assert_string_equal(nearest_name("TargetFps", names, 3), "target_fps");
    assert_null(nearest_name("x", names, 0));
}

TEST(json_files_work_as_editors_save_them)
{
#define BYTES(literal) {literal, sizeof(literal) - 1}
    const struct text saved[] = {BYTES("\xef\xbb\xbf{\r\n\"a\": 1\r\n}\r\n"),
                                 BYTES("\xff\xfe{\0\"\0a\0\"\0:\0\x31\0}\0")};
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = file_with(saved[i].data, saved[i].size);
        g_autoptr(cJSON) json = json_read_file(path, nullptr);
        assert_number(json, "a", 1);
    }
}

TEST(a_json_error_names_its_line)
{
    const char text[] = "{\r\n\"a\": 1,\r\n\"b\" 2\r\n}";
    g_autofree char *path = file_with(text, strlen(text));
    g_autoptr(GError) error = nullptr;
    assert_null(json_read_file(path, &error));
    assert_contains(error->message, "line 3");
    assert_false(output_write(path, "x", 1, nullptr));
}

TEST(a_json_error_names_a_common_slip)
{
    const char *const slips[][2] = {{"{\n// fast\n\"a\": 1}", "comments"},
                                    {"{\"a\": 1 /* fast */}", "comments"},
                                    {"{\"a\": 1,\n}", "comma"},
                                    {"{\"a\": {\"b\": 1,}, \"c\": 2}", "comma"},
                                    {"{\"a\": [1,]}", "comma"},
                                    {"{'a': 1}", "quotes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autofree char *path = file_with(slips[i][0], strlen(slips[i][0]));
        g_autoptr(GError) error = nullptr;
        assert_null(json_read_file(path, &error));
        assert_contains(error->message, slips[i][1]);
    }
}

TEST(an_abandoned_output_leaves_the_old_file)
{
    g_autofree char *path = file_with("old", 3), *text = nullptr;
    struct output output;
    assert_true(output_open(&output, path, nullptr));
    fputs("new", output.file);
    output_abandon(&output);
    assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    assert_string_equal(text, "old");
    assert_false(output_write("/dev/full", "x", 1, nullptr));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_takes_any_doubles),
        cmocka_unit_test(statistics_leave_out_what_was_not_measured),
        cmocka_unit_test(numbers_get_readable_units),
        cmocka_unit_test(cleaning_keeps_ordinary_text),
        cmocka_unit_test(the_nearest_name_is_found),
        cmocka_unit_test(json_files_work_as_editors_save_them),
        cmocka_unit_test(a_json_error_names_its_line),
        cmocka_unit_test(a_json_error_names_a_common_slip),
        cmocka_unit_test(an_abandoned_output_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
