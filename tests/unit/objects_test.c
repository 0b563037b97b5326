#include "tests/support/report_asserts.h"

enum { FRAME_US = 10000, ROW_FRAMES = 20, KIB = 1024 };

static struct builder builder;

struct totals {
    int64_t created, deleted;
};

static void add_row(int64_t site, enum object_kind kind, struct totals totals)
{
    BUILDER_ADD(&builder, object_site, .time_us = builder.now_us, .site = site, .kind = kind,
                .created = totals.created, .deleted = totals.deleted,
                .live_bytes = (totals.created - totals.deleted) * KIB,
                .shrunk_after_us = UNMEASURED);
}

/* One or two sites, whose totals are functions of the frame. */
static const cJSON *run_with(int frames, enum object_kind kind, struct totals first(int64_t),
                             struct totals second(int64_t))
{
    builder_finish(&builder);
    builder_init(&builder, "");
    for (int frame = ROW_FRAMES; frame <= frames; frame += ROW_FRAMES) {
        builder_steady(&builder, ROW_FRAMES, FRAME_US);
        add_row(1, kind, first(frame));
        if (second)
            add_row(2, kind, second(frame));
    }
    return builder_report(&builder);
}

static struct totals one_a_frame(int64_t frame)
{
    return (struct totals){frame, 0};
}

static struct totals loading(int64_t frame)
{
    return (struct totals){MIN(frame, 300) * 5, 0};
}

static struct totals filling_cache(int64_t frame)
{
    return (struct totals){(int64_t)(100 * log((double)frame)), 0};
}

static struct totals two_levels(int64_t frame)
{
    return (struct totals){frame < 900 ? 500 : 1000, 0};
}

static struct totals draining(int64_t frame)
{
    return (struct totals){1000, frame};
}

static struct totals late_leak(int64_t frame)
{
    return (struct totals){MAX(frame - 3000, 0), 0};
}

static struct totals three_replaced(int64_t frame)
{
    return (struct totals){3 * frame, 3 * frame - 3};
}

static struct totals one_replaced(int64_t frame)
{
    return (struct totals){frame, frame - 1};
}

static struct totals one_burst(int64_t frame)
{
    return frame < 500 ? (struct totals){} : (struct totals){5000, 5000};
}

static void assert_quiet(const cJSON *report)
{
    assert_string_equal(finding_text(report, "object_leak"), "");
    assert_string_equal(finding_text(report, "object_churn"), "");
}

TEST(steady_growth_is_a_leak)
{
    const cJSON *report = run_with(1000, OBJECT_TEXTURE, one_a_frame, nullptr);
    assert_contains(finding_text(report, "object_leak"), "textures");
    assert_contains(finding_text(report, "object_leak"), "5.9 MiB a minute");
    assert_number(report, "objects.live", 1000);
    assert_number(report, "objects.bytes", 1000 * KIB);
}

TEST(a_long_first_frame_does_not_hide_a_leak)
{
    builder_finish(&builder);
    builder_init(&builder, "target_fps=0.1\n");
    builder_steady(&builder, 1, INT64_C(100) * FRAME_US);
    for (int frame = ROW_FRAMES; frame <= 200; frame += ROW_FRAMES) {
        builder_steady(&builder, ROW_FRAMES, FRAME_US);
        add_row(1, OBJECT_TEXTURE, one_a_frame(frame));
    }
    assert_contains(finding_text(builder_report(&builder), "object_leak"), "textures");
}

TEST(a_leak_may_begin_in_mid_run)
{
    const cJSON *report = run_with(5000, OBJECT_BUFFER, late_leak, nullptr);
    assert_contains(finding_text(report, "object_leak"), "buffers");
}

TEST(loading_is_not_a_leak)
{
    assert_quiet(run_with(1000, OBJECT_TEXTURE, loading, nullptr));
    assert_quiet(run_with(1000, OBJECT_TEXTURE, filling_cache, nullptr));
    assert_quiet(run_with(1000, OBJECT_TEXTURE, two_levels, nullptr));
}

TEST(replacing_another_sites_objects_is_not_a_leak)
{
    assert_quiet(run_with(1000, OBJECT_TEXTURE, one_a_frame, draining));
}

TEST(churn_is_every_frame)
{
    const cJSON *report = run_with(1000, OBJECT_BUFFER, three_replaced, nullptr);
    assert_contains(finding_text(report, "object_churn"), "3.0 a frame");
    assert_string_equal(finding_text(report, "object_leak"), "");
    report = run_with(1000, OBJECT_FRAMEBUFFER, one_replaced, nullptr);
    assert_contains(finding_text(report, "object_churn"), "framebuffers");
    assert_quiet(run_with(1000, OBJECT_BUFFER, one_replaced, nullptr));
    assert_quiet(run_with(1000, OBJECT_TEXTURE, one_burst, nullptr));
}

TEST(counts_are_from_before_the_cleanup)
{
    builder_finish(&builder);
    builder_init(&builder, "");
    add_row(1, OBJECT_TEXTURE, (struct totals){9, 0});
    builder_steady(&builder, 40, FRAME_US);
    add_row(1, OBJECT_TEXTURE, (struct totals){9, 4});
    builder.now_us += FRAME_US;
    add_row(1, OBJECT_TEXTURE, (struct totals){11, 4});
    add_row(1, OBJECT_TEXTURE, (struct totals){11, 11});
    const cJSON *textures = item_at(builder_report(&builder), "objects.kinds", OBJECT_TEXTURE);
    assert_number(textures, "live", 7);
    assert_number(textures, "peak", 9);
    assert_number(textures, "created", 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_growth_is_a_leak),
        cmocka_unit_test(a_long_first_frame_does_not_hide_a_leak),
        cmocka_unit_test(a_leak_may_begin_in_mid_run),
        cmocka_unit_test(loading_is_not_a_leak),
        cmocka_unit_test(replacing_another_sites_objects_is_not_a_leak),
        cmocka_unit_test(churn_is_every_frame),
        cmocka_unit_test(counts_are_from_before_the_cleanup),
    };
    builder_init(&builder, "");
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    builder_finish(&builder);
    return failures;
}
