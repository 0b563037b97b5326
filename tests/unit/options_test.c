#include "format/options.h"
#include "tests/support/unit.h"

#include <string.h>

static struct options with(enum option_id id, const char *value)
{
    struct options options;
    options_init(&options);
    assert_true(options_set(&options, id, value));
    assert_ptr_equal(options.given[id], value);
    return options;
}

TEST(defaults_are_those_of_the_interface)
{
    struct options options;
    options_init(&options);
    struct hitch_limits limits = options_hitch_limits(&options, "any");
    assert_float_equal(limits.target_us, 1e6 / 60, 0.01);
    assert_true(limits.soft == 1.5 && limits.hard == 2 && options.cooldown == 10);
    assert_int_equal(options.context_frames, 30);
    assert_int_equal(options.gpu_timing, TIMING_PASS);
    assert_int_equal(options.overdraw, OVERDRAW_OFF);
    assert_false(options.shader_sources || options.quiet || options.guard);
    assert_int_equal(options.max_frames_in_flight, 0);
}

TEST(every_option_accepts_its_default_and_is_found_by_name)
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        with(id, option_table[id].default_text);
        assert_int_equal(option_named(text_of(option_table[id].name)), id);
    }
    assert_int_equal(option_named(text_of("target")), OPTION_COUNT);
    assert_string_equal(option_variable(OPTION_target_fps).name, "GPUTRACE_TARGET_FPS");
}

TEST(values_are_read_as_people_write_them)
{
    assert_true(with(OPTION_target_fps, " 59.94 ").target_fps == 59.94);
    assert_int_equal(with(OPTION_gpu_timing, "DRAW").gpu_timing, TIMING_DRAW);
    assert_int_equal(with(OPTION_overdraw, "auto").overdraw, OVERDRAW_AUTO);
    assert_int_equal(with(OPTION_overdraw, "0").overdraw, 0);
    assert_true(with(OPTION_quiet, "true").quiet);
    assert_false(with(OPTION_quiet, "off").quiet);
}

TEST(a_bad_value_changes_nothing)
{
    static const struct {
        enum option_id id;
        const char *value;
    } bad[] = {
        {OPTION_target_fps, "0"},     {OPTION_target_fps, "nan"},    {OPTION_target_fps, "inf"},
        {OPTION_target_fps, "60fps"}, {OPTION_target_fps, ""},       {OPTION_soft, "1,5"},
        {OPTION_hard, "0.5"},         {OPTION_hard, "3,menu:"},      {OPTION_hard, "3,:4"},
        {OPTION_hard, "3,menu"},      {OPTION_context_frames, "-1"}, {OPTION_context_frames, "2.5"},
        {OPTION_gpu_timing, "pas"},   {OPTION_overdraw, "-2"},       {OPTION_overdraw, "1e300"},
        {OPTION_quiet, "2"},          {OPTION_name, "../x"},         {OPTION_label, "a\nquiet=1"},
        {OPTION_priority, "high"},    {OPTION_max_disk_mb, "0"}};
    static struct options options, before;
    options_init(&options);
    options_init(&before);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        if (options_set(&options, bad[i].id, bad[i].value))
            fail_msg("%s took '%s'", option_table[bad[i].id].name, bad[i].value);
        assert_memory_equal(&options, &before, sizeof options);
    }
}

TEST(scenes_have_their_own_limits)
{
    struct options options = with(OPTION_hard, "2.5, menu:3,act:1:4,menu:5,boss:1.2");
    assert_true(options_hitch_limits(&options, "other").hard == 2.5);
    assert_true(options_hitch_limits(&options, "menu").hard == 5);
    assert_true(options_hitch_limits(&options, "act:1").hard == 4);
    assert_true(options_hitch_limits(&options, "boss").soft == 1.2);
    options = with(OPTION_hard, "menu:3");
    assert_true(options_hitch_limits(&options, "other").hard == 2);
}

TEST(a_list_past_its_limit_is_refused)
{
    struct buffer list = {};
    for (int i = 0; i < NAMED_VALUES_MAX; i++)
        buffer_printf(&list, "s%d:2,", i);
    struct options options = with(OPTION_hard, (const char *)list.data);
    buffer_printf(&list, "last:2");
    assert_false(options_set(&options, OPTION_hard, (const char *)list.data));
    buffer_finish(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_of_the_interface),
        cmocka_unit_test(every_option_accepts_its_default_and_is_found_by_name),
        cmocka_unit_test(values_are_read_as_people_write_them),
        cmocka_unit_test(a_bad_value_changes_nothing),
        cmocka_unit_test(scenes_have_their_own_limits),
        cmocka_unit_test(a_list_past_its_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
