#include "analyzer/overdraw/heatmap.h"
#include "tests/support/report_asserts.h"

#include <png.h>

enum { WIDTH = 480, HEIGHT = 240 };

/* `opaque` layers everywhere, and `transparent` more inside the box. */
struct picture_of {
    int opaque, transparent;
    int x, y, width, height;
};

static void put_histogram(struct buffer *out, int outside, int inside, int pixels_inside)
{
    buffer_varint(out, inside + 1);
    for (int layers = 0; layers <= inside; layers++)
        buffer_varint(out, (layers == outside) * (WIDTH * HEIGHT - pixels_inside) +
                               (layers == inside) * pixels_inside);
}

static void put_run(struct buffer *out, int length, int opaque, int transparent)
{
    const int values[] = {length, opaque, transparent, 0};
    for (int i = 0; length && i < 4; i++)
        buffer_varint(out, values[i]);
}

static void add_target(struct builder *builder, struct record_overdraw_target target,
                       struct picture_of of)
{
    struct buffer histograms = {}, counts = {};
    int inside = of.width * of.height;
    put_histogram(&histograms, of.opaque, of.opaque, inside);
    put_histogram(&histograms, 0, of.transparent, inside);
    put_histogram(&histograms, 0, 0, inside);
    put_histogram(&histograms, of.opaque, of.opaque + of.transparent, inside);
    for (int y = 0; y < HEIGHT; y++) {
        put_run(&counts, of.x, of.opaque, 0);
        put_run(&counts, of.width, of.opaque,
                y >= of.y && y < of.y + of.height ? of.transparent : 0);
        put_run(&counts, WIDTH - of.x - of.width, of.opaque, 0);
    }
    target.window = 1;
    target.width = target.width ? target.width : WIDTH;
    target.height = HEIGHT;
    target.step = 1;
    target.histograms = buffer_text(&histograms);
    target.counts = buffer_text(&counts);
    builder_add(builder, RECORD_overdraw_target, &(union record){.overdraw_target = target});
    buffer_finish(&histograms);
    buffer_finish(&counts);
}

/* The screenshot runs from black to white. */
static const cJSON *finish_sample(struct builder *builder, int targets)
{
    char shot[3 * 2 * 256];
    for (size_t i = 0; i < sizeof shot; i++)
        shot[i] = (char)(i >= 3);
    BUILDER_ADD(builder, overdraw_frame, .window = 1, .targets = targets, .shot_width = 32,
                .shot_height = 16, .shot = {shot, sizeof shot});
    builder_steady(builder, 3, 5000);
    return item_at(builder_report(builder), "overdraw", 0);
}

static const cJSON *sample_of(struct builder *builder, struct picture_of of)
{
    builder_init(builder, "");
    add_target(builder, (struct record_overdraw_target){.traits = PASS_DEPTH_TEST}, of);
    return finish_sample(builder, 1);
}

TEST(figures_and_the_hot_box_are_exact)
{
    struct builder builder;
    const cJSON *sample = sample_of(&builder, (struct picture_of){1, 6, 103, 47, 120, 96});
    assert_number(sample, "fragments", WIDTH * HEIGHT + 6 * 120 * 96);
    assert_number(sample, "mean", 1.6);
    assert_number(sample, "max", 7);
    assert_number(sample, "over_5", 0.1);
    assert_number(sample, "layers.transparent.mean_where_covered", 6);
    g_autofree char *regions = cJSON_PrintUnformatted(json_get(sample, "regions"));
    assert_string_equal(regions,
                        "[{\"x\":103,\"y\":47,\"width\":120,\"height\":96,\"over\":5,\"max\":7}]");
    builder_finish(&builder);
}

TEST(only_more_than_30_percent_over_3_layers_is_flagged)
{
    static const struct {
        struct picture_of of;
        bool flagged;
    } cases[] = {{{1, 3, 0, 0, 144, HEIGHT}, false},
                 {{1, 3, 0, 0, 145, HEIGHT}, true},
                 {{1, 2, 0, 0, WIDTH, HEIGHT}, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct builder builder;
        const cJSON *sample = sample_of(&builder, cases[i].of);
        assert_int_equal(cJSON_IsTrue(json_get(sample, "flagged")), cases[i].flagged);
        assert_int_equal(!!*finding_text(builder.report, "high_overdraw"), cases[i].flagged);
        assert_string_equal(finding_text(builder.report, "opaque_overdraw"), "");
        builder_finish(&builder);
    }
}

TEST(opaque_layers_point_to_the_draw_order)
{
    struct builder builder;
    sample_of(&builder, (struct picture_of){.opaque = 3});
    assert_contains(finding_text(builder.report, "opaque_overdraw"), "3.0 times: 67%");
    builder_finish(&builder);
}

TEST(a_shadow_map_with_more_fragments_is_not_the_scene)
{
    struct builder builder;
    builder_init(&builder, "");
    add_target(&builder,
               (struct record_overdraw_target){.traits = PASS_DEPTH_TEST | PASS_SHADOW_SHAPED},
               (struct picture_of){.opaque = 9});
    add_target(&builder, (struct record_overdraw_target){.target = 1, .label = text_of("main")},
               (struct picture_of){.opaque = 2});
    for (int i = 1; i <= 7; i++)
        BUILDER_ADD(&builder, overdraw_program, 1, 0, 1, LAYER_OPAQUE, i, 1, 100 * i);
    const cJSON *sample = finish_sample(&builder, 2);
    assert_text(sample, "target", "main");
    assert_number(item_at(sample, "other_targets", 0), "mean", 9);
    assert_length(sample, "top_programs", 5);
    assert_number(item_at(sample, "top_programs", 0), "fragments", 700);
    builder_finish(&builder);
}

TEST(a_sample_with_a_lost_or_impossible_target_is_dropped)
{
    const int64_t widths[] = {WIDTH + 1, INT64_MAX, -5, WIDTH};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        struct builder builder;
        builder_init(&builder, "");
        add_target(&builder, (struct record_overdraw_target){.width = widths[i]},
                   (struct picture_of){.opaque = 1});
        assert_null(finish_sample(&builder, widths[i] == WIDTH ? 2 : 1));
        builder_finish(&builder);
    }
}

/* The darkest and lightest grey in a heatmap that has this many layers everywhere. */
static void grey_range(int layers, int *darkest, int *lightest)
{
    struct builder builder;
    static uint8_t greys[WIDTH * HEIGHT];
    sample_of(&builder, (struct picture_of){.opaque = layers});
    g_autoptr(GBytes) png = heatmap_png(overdraw_samples(builder.run)->pdata[0], LAYER_SCENE, 9999);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, g_bytes_get_data(png, nullptr),
                                                 g_bytes_get_size(png)));
    assert_int_equal(image.width * image.height, sizeof greys);
    image.format = PNG_FORMAT_GRAY;
    assert_true(png_image_finish_read(&image, nullptr, greys, 0, nullptr));
    for (size_t i = 0; i < sizeof greys; i++) {
        *darkest = MIN(*darkest, greys[i]);
        *lightest = MAX(*lightest, greys[i]);
    }
    builder_finish(&builder);
}

TEST(the_three_colours_differ_in_lightness_over_any_screenshot)
{
    enum { GREEN, RED, YELLOW };
    int darkest[] = {255, 255, 255}, lightest[3] = {};
    for (int i = 0; i < HEAT_BANDS; i++) {
        int layers = heat_bands[i].from, color = layers < 3 ? GREEN : layers <= 5 ? YELLOW : RED;
        grey_range(layers, &darkest[color], &lightest[color]);
    }
    assert_in_range(lightest[GREEN], 0, darkest[RED] - 5);
    assert_in_range(lightest[RED], 0, darkest[YELLOW] - 5);
}

TEST(fragments_are_means_and_uncounted_draws_are_shown)
{
    struct builder builder;
    builder_init(&builder, "");
    BUILDER_ADD(&builder, pass_info, .id = 7, .traits = PASS_COLOR, .width = 10, .height = 10);
    for (int frame = 0; frame < 50; frame++) {
        BUILDER_ADD(&builder, pass, 1, frame, 7, .draws = 5);
        BUILDER_ADD(&builder, fragments, 1, frame, 7, 2, 100);
        BUILDER_ADD(&builder, fragments, 1, frame, 7, 1, UNMEASURED);
        BUILDER_ADD(&builder, fragments, 1, frame, 7, 2, frame % 2 * 100);
        builder_steady(&builder, 1, 5000);
    }
    const cJSON *pass = item_at(builder_report(&builder), "passes", 0);
    assert_number(pass, "fragments", 150);
    assert_number(pass, "uncounted_draws", 1);
    builder_finish(&builder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_and_the_hot_box_are_exact),
        cmocka_unit_test(only_more_than_30_percent_over_3_layers_is_flagged),
        cmocka_unit_test(opaque_layers_point_to_the_draw_order),
        cmocka_unit_test(a_shadow_map_with_more_fragments_is_not_the_scene),
        cmocka_unit_test(a_sample_with_a_lost_or_impossible_target_is_dropped),
        cmocka_unit_test(the_three_colours_differ_in_lightness_over_any_screenshot),
        cmocka_unit_test(fragments_are_means_and_uncounted_draws_are_shown),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
