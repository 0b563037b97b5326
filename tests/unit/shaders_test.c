#include "analyzer/shaders/names.h"
#include "analyzer/top/feed.h"
#include "tests/support/report_asserts.h"
#include "tests/support/shader_builder.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define STEP(...) builder_step(&builder, (struct record_build){__VA_ARGS__})

static struct builder builder;

static int start(void **)
{
    builder_init(&builder, "");
    return 0;
}

static int stop(void **)
{
    builder_finish(&builder);
    return 0;
}

static const cJSON *shaders(void)
{
    builder_steady(&builder, 40, 10000);
    return json_get(builder_report(&builder), "shaders");
}

static void use(int64_t hash, enum build_step step, int64_t us, const char *draw_state)
{
    STEP(.duration_us = us, .step = step, .build = 2 * hash, .hash = hash,
         .detail = text_of(draw_state));
}

static void link_new(int64_t hash, int64_t body, const char *defines, const char *uniforms)
{
    builder_program(&builder, hash, body, defines, uniforms);
    builder_link(&builder, hash, 2 * hash);
}

TEST(names_come_from_labels_defines_and_rare_uniforms)
{
    link_new(1, 1, "SHADER_NAME=ignored\nSHADOW\nPI=3\nFOG\n", "view\n");
    BUILDER_ADD(&builder, program_label, 1, text_of("wa\033ter"));
    link_new(2, 2, "SHADER_NAME=\"sky\"\nPI=3\n", "view\n");
    link_new(3, 3, "PI=3\n", "view\nblur\nradius\n");
    link_new(4, 4, "PI=3\n", "view\n");
    link_new(5, 5, "PI=3\n", "view\n");
    struct run *run = builder_run(&builder);
    assert_string_equal(program_title(run, 1), "'wa\\x1bter' (FOG, SHADOW)");
    assert_string_equal(program_title(run, 2), "'sky'");
    assert_string_equal(program_name(run, 3), "blur, radius");
    assert_true(g_str_has_prefix(program_name(run, 4), "view #"));
    assert_string_not_equal(program_name(run, 4), program_name(run, 5));
    assert_string_equal(program_name(run, 0), "fixed function");
}

TEST(variants_are_grouped_by_body)
{
    link_new(1, 7, "SHADER_NAME=lit\nPI=3\n", "");
    link_new(2, 7, "SHADER_NAME=lit\nPI=3\nSKIN\nFOG\n", "");
    link_new(3, 7, "SHADER_NAME=lit\nPI=3\nFOG\n", "");
    link_new(4, 8, "SHADER_NAME=sky\n", "");
    use(2, BUILD_FIRST_USE, 50000, "");
    const cJSON *section = shaders(), *family = item_at(section, "families", 0);
    assert_length(section, "families", 2);
    assert_text(family, "name", "lit");
    assert_number(family, "variants", 3);
    assert_number(family, "used", 1);
    assert_number(family, "total_ms", 56);
    assert_text(item_at(family, "keywords", 0), "keyword", "FOG");
    assert_length(family, "keywords", 2);
    assert_string_equal(item_at(family, "shared_keywords", 0)->valuestring, "PI=3");
    assert_string_equal(item_at(item_at(section, "programs", 0), "differs", 1)->valuestring,
                        "SKIN");
    assert_json_null(item_at(section, "programs", 1), "first_use_ms");
    assert_json_null(section, "app_cache_hit_rate");
}

TEST(each_step_is_timed_apart)
{
    builder_program(&builder, 1, 1, "", "tint\n");
    STEP(.duration_us = 3000, .step = BUILD_COMPILE, .build = 1, .hash = builder_source_of(1));
    STEP(.duration_us = 500, .step = BUILD_WAIT, .build = 1, .hash = builder_source_of(1));
    STEP(.duration_us = 2000, .step = BUILD_LINK, .build = 2, .hash = 1);
    STEP(.time_us = 9000, .duration_us = 1000, .step = BUILD_READY, .build = 2, .hash = 1);
    STEP(.time_us = 9000, .step = BUILD_COMPILE, .build = 3, .hash = 99);
    builder_steady(&builder, 2, 10000);
    use(1, BUILD_FIRST_USE, 40000, "blend=off\ntarget=window\n");
    use(1, BUILD_NEW_STATE, 7000, "blend=off\ntarget=R8\ntexture0_format=R8\n");
    use(1, BUILD_NEW_STATE, 6000, "blend=on\ntarget=window\n");
    const cJSON *section = shaders(), *program = item_at(section, "programs", 0);
    assert_number(program, "compile_ms", 3);
    assert_number(program, "link_ms", 2);
    assert_number(program, "wait_ms", 1.5);
    assert_number(program, "ready_ms", 10);
    assert_number(program, "first_use_ms", 40);
    assert_number(program, "first_use.frame", 2);
    assert_number(program, "rebuild_ms", 13);
    const cJSON *rebuild = item_at(program, "rebuilds", 1);
    assert_length(rebuild, "changed", 1);
    assert_string_equal(item_at(rebuild, "changed", 0)->valuestring, "blend: off → on");
    assert_number(section, "requested", 3);
    assert_number(section, "pending", 1);
    assert_number(section, "times.rebuild.mean_ms", 6.5);
    assert_number(item_at(section, "slowest", 0), "ms", 3.5);
}

TEST(the_drivers_cache_is_inferred_from_used_programs)
{
    for (int hash = 1; hash <= 5; hash++)
        link_new(hash, hash, "", "");
    use(1, BUILD_FIRST_USE, 20000, "");
    for (int hash = 2; hash <= 4; hash++)
        use(hash, BUILD_FIRST_USE, 500, "");
    assert_number(shaders(), "driver_cache.hit_rate", 0.75);
}

TEST(waste_is_found)
{
    link_new(1, 1, "SHADER_NAME=lit\nA\nB\n", "");
    link_new(2, 1, "SHADER_NAME=lit\nB\nA\n", "");
    link_new(3, 1, "SHADER_NAME=lit\nA\nB\n", ""); /* only its comments differ */
    builder_link(&builder, 1, 100);
    use(1, BUILD_FIRST_USE, 10, "");
    for (int hash = 10; hash < 42; hash++) {
        g_autofree char *defines = g_strdup_printf("SHADER_NAME=uber\nN=%d\n", hash);
        link_new(hash, 2, defines, "");
    }
    shaders();
    assert_contains(finding_text(builder.report, "shader_recompiled"), "1 compile and 1 link");
    assert_contains(finding_text(builder.report, "shader_keyword_order"), "1 program repeated");
    assert_contains(finding_text(builder.report, "shader_unused"), "34 programs");
    assert_contains(finding_text(builder.report, "shader_variant_explosion"), "'uber' has 32");
    assert_string_equal(finding_text(builder.report, "shader_during_play"), "");
}

TEST(contexts_that_share_nothing_do_not_repeat_each_other)
{
    BUILDER_ADD(&builder, context, .id = 2, .share_group = 2);
    link_new(1, 1, "", "");
    STEP(.duration_us = 9000, .step = BUILD_LINK, .build = 9, .hash = 1, .context = 2);
    use(1, BUILD_FIRST_USE, 10, "");
    shaders();
    assert_length(builder.report, "findings", 0);
}

TEST(the_warm_up_list_has_what_held_up_each_scene)
{
    link_new(1, 1, "SHADER_NAME=early\n", "");
    use(1, BUILD_FIRST_USE, 5000, "");
    builder_steady(&builder, 40, 10000);
    builder_scene(&builder, 1, "boss");
    link_new(2, 2, "SHADER_NAME=fire\nHOT\n", "");
    use(2, BUILD_FIRST_USE, 6000, "blend=on\n");
    link_new(3, 3, "SHADER_NAME=unused\n", "");
    builder_program(&builder, 4, 4, "", "");
    STEP(.duration_us = 9000, .step = BUILD_LINK, .build = 8, .hash = 4, .thread = 7);
    const cJSON *section = shaders(), *list = item_at(section, "warmup", 0);
    assert_number(section, "after_startup.ms", 19);
    assert_number(section, "after_startup.blocking_ms", 10);
    assert_length(section, "warmup", 1);
    assert_text(list, "scene", "boss");
    assert_length(list, "programs", 1);
    assert_text(item_at(list, "programs", 0), "name", "fire");
    assert_number(item_at(list, "programs", 0), "ms", 8);
    assert_text(item_at(item_at(list, "programs", 0), "states", 0), "blend", "on");
    assert_contains(finding_text(builder.report, "shader_during_play"), "scene 'boss'");
}

TEST(work_after_the_last_frame_is_after_startup)
{
    builder_steady(&builder, 40, 10000);
    link_new(1, 1, "", "");
    use(1, BUILD_FIRST_USE, 5000, "");
    const cJSON *section = json_get(builder_report(&builder), "shaders");
    assert_number(section, "after_startup.blocking_ms", 7);
    assert_json_null(item_at(item_at(section, "warmup", 0), "programs", 0), "frame");
}

TEST(a_log_stays_text)
{
    STEP(.step = BUILD_COMPILE, .build = 1, .hash = 5);
    STEP(.step = BUILD_WAIT, .build = 1, .hash = 5, .status = STATUS_FAILED,
         .detail = text_of("0:1: \033[2Jbad\xff\nsecond\n"));
    assert_text(item_at(shaders(), "failures", 0), "log", "0:1: \\x1b[2Jbad\\xff\nsecond");
    g_autofree char *text = builder_report_text(&builder);
    assert_null(strchr(text, '\033'));
    assert_contains(text, "second");
}

TEST(top_follows_a_growing_file)
{
    builder_steady(&builder, 2000, 10000);
    link_new(1, 1, "SHADER_NAME=water\n", "");
    use(1, BUILD_FIRST_USE, 90000, "");
    builder_frame(&builder,
                  (struct record_frame){
                      .interval_us = 100000, .first_use_us = 90000, .draws = 10, .new_states = 1},
                  1000);
    builder_steady(&builder, 100, 10000);
    struct text bytes = builder_end(&builder);
    g_autofree char *path = nullptr;
    int file = g_file_open_tmp(nullptr, &path, nullptr);
    size_t half = bytes.size / 2;
    struct feed feed;
    assert_int_equal(write(file, bytes.data, half), half);
    assert_true(feed_init(&feed, path, nullptr));
    assert_false(feed_update(&feed) || feed.end || feed.damaged);
    assert_int_equal(write(file, bytes.data + half, bytes.size - half), bytes.size - half);
    assert_true(feed_update(&feed) && feed.end);
    struct series *series = feed.windows->pdata[0];
    struct recent_hitch *hitch = series_hitch(series, 0);
    assert_int_equal(series->count, 2101);
    assert_int_equal(series->latest_waiting.frame, 2000);
    assert_null(series_hitch(series, 1));
    assert_true(hitch->extent.from > (int64_t)half);
    feed_examine(&feed, series, hitch);
    assert_string_equal(hitch->cause, "shader_first_use");
    assert_contains(hitch->culprit, "'water'");
    assert_float_equal(feed.ledger->counts.linked, 1, 0);
    feed_finish(&feed);
    close(file);
    g_unlink(path);
}

int main(void)
{
#define WITH_BUILDER(test) cmocka_unit_test_setup_teardown(test, start, stop)
    const struct CMUnitTest tests[] = {
        WITH_BUILDER(names_come_from_labels_defines_and_rare_uniforms),
        WITH_BUILDER(variants_are_grouped_by_body),
        WITH_BUILDER(each_step_is_timed_apart),
        WITH_BUILDER(the_drivers_cache_is_inferred_from_used_programs),
        WITH_BUILDER(waste_is_found),
        WITH_BUILDER(contexts_that_share_nothing_do_not_repeat_each_other),
        WITH_BUILDER(the_warm_up_list_has_what_held_up_each_scene),
        WITH_BUILDER(work_after_the_last_frame_is_after_startup),
        WITH_BUILDER(a_log_stays_text),
        WITH_BUILDER(top_follows_a_growing_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
