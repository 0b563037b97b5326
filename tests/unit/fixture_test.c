/* A trace that format 1's first recorder wrote. Every later reader must open it whole. */
#include "analyzer/run/run.h"
#include "tests/support/mutate.h"
#include "tests/support/unit.h"

static struct text fixture;

TEST(it_opens_whole)
{
    struct run *run = run_open_bytes(fixture, nullptr);
    assert_true(run && run->complete);
    assert_string_equal(run->app, "gputrace-demo");
    assert_int_equal(run->window_count, 1);
    assert_int_equal(run->windows[0]->frame_count, 120);
    assert_int_equal(run->windows[0]->draws, 19441);
    assert_int_equal(run_hitch_at(run, run->windows[0], 60)->verdict.cause, CAUSE_SHADER_FIRST_USE);
    assert_int_equal(run_hitch_at(run, run->windows[0], 100)->verdict.cause, CAUSE_APP_BLOCKED);
    run_close(run);
}

TEST(nonsense_in_its_records_harms_no_output)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct buffer trace = {}, next = {};
        mutate_trace(fixture, seed, &next);
        mutate_trace(buffer_text(&next), ~seed, &trace);
        assert_true(render_everything(buffer_text(&trace)));
        buffer_finish(&trace);
        buffer_finish(&next);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_whole),
        cmocka_unit_test(nonsense_in_its_records_harms_no_output),
    };
    g_autofree char *bytes = nullptr;
    if (!g_file_get_contents("tests/fixtures/format-1.gputrace", &bytes, &fixture.size, nullptr))
        return 1;
    fixture.data = bytes;
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
