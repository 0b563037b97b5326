#include "analyzer/gate/history.h"
#include "tests/support/gate_runs.h"
#include "tests/support/unit.h"

#include <unistd.h>

enum { DAY = 86400, NIGHTS = 8, CHANGED_ON = 5 };

static void write_nights(struct variation later)
{
    for (int day = 1; day <= NIGHTS; day++) {
        g_autofree char *folder = g_strdup_printf("all/2024-03-%02d", day);
        struct variation variation = day < CHANGED_ON ? (struct variation){} : later;
        variation.started_s = (NIGHTS - day) * DAY; /* traced afterwards, newest first */
        write_runs(folder, 2, variation);
    }
}

static const cJSON *only_change(const cJSON *history)
{
    assert_int_equal(cJSON_GetArraySize(json_get(history, "changes")), 1);
    return json_get(history, "changes")->child;
}

TEST(steady_nights_have_no_change)
{
    write_nights((struct variation){});
    g_autoptr(cJSON) history = history_build("all", nullptr);
    assert_string_equal(json_text(history, "summary"), "8 nights with no change.");
}

TEST(a_change_has_its_night_label_and_culprit)
{
    write_nights((struct variation){.spark_gpu_us = 600, .options = "label=v2"});
    g_autoptr(cJSON) history = history_build("all", nullptr);
    const cJSON *change = only_change(history);
    assert_string_equal(json_text(change, "night"), "2024-03-05");
    assert_string_equal(json_text(change, "label"), "v2");
    assert_string_equal(json_text(change, "metric"), "gpu_ms");
    assert_string_equal(json_text(change, "culprit.name"), "sparks");
}

TEST(a_slower_machine_is_told_apart)
{
    write_nights((struct variation){.machine = 0.15});
    g_autoptr(cJSON) history = history_build("all", nullptr);
    int marked = 0;
    assert_null(json_get(history, "changes")->child);
    JSON_EACH (series, json_get(history, "series"))
        JSON_EACH (step, json_get(series, "steps"))
            marked += cJSON_IsTrue(json_get(step, "machine"));
    assert_in_range(marked, 2, 100);
}

TEST(links_snapshots_and_bad_files_are_not_nights)
{
    RUNS("all/beef", 1, .started_s = DAY);
    RUNS("all/abcd", 1, .started_s = 2 * DAY, .sync_calls = 1, .renderer = "Other GPU");
    RUNS("all/snapshots", 1, 0);
    RUNS("all/.running", 1, 0);
    assert_int_equal(symlink("abcd", "all/latest"), 0);
    assert_true(g_file_set_contents("all/beef/bad.gputrace", "text", -1, nullptr));
    g_autoptr(cJSON) history = history_build("all", nullptr);
    assert_int_equal(cJSON_GetArraySize(json_get(history, "nights")), 2);
    assert_string_equal(json_text(only_change(history), "night"), "abcd");
    const cJSON *warning = json_get(history, "warnings")->child;
    assert_non_null(strstr(warning->valuestring, "bad.gputrace"));
    assert_string_equal(warning->next->valuestring,
                        "The GPU changed on abcd, from Synthetic GPU to Other GPU.");
}

TEST(lone_traces_are_nights_in_the_order_of_their_numbers)
{
    RUNS("all", 11, 0);
    g_autoptr(cJSON) history = history_build("all", nullptr);
    assert_string_equal(json_text(cJSON_GetArrayItem(json_get(history, "nights"), 10), "name"),
                        "10");
}

TEST(an_empty_archive_is_an_error)
{
    g_autoptr(GError) error = nullptr;
    assert_null(history_build(".", &error));
    assert_non_null(strstr(error->message, "holds no usable traces"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(steady_nights_have_no_change),
        SCRATCH_TEST(a_change_has_its_night_label_and_culprit),
        SCRATCH_TEST(a_slower_machine_is_told_apart),
        SCRATCH_TEST(links_snapshots_and_bad_files_are_not_nights),
        SCRATCH_TEST(lone_traces_are_nights_in_the_order_of_their_numbers),
        SCRATCH_TEST(an_empty_archive_is_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
