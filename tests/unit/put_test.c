#include "analyzer/export/put.h"
#include "tests/support/unit.h"

#include <math.h>

static void assert_written(struct buffer *buffer, const char *expected)
{
    put_bytes(buffer, "", 1);
    assert_string_equal(buffer->data, expected);
    buffer_finish(buffer);
}

TEST(scaled_integers_are_exact)
{
    static const struct {
        int64_t value;
        int decimals;
        const char *text;
    } cases[] = {
        {0, 3, "0"},
        {5, 3, "0.005"},
        {1050, 3, "1.05"},
        {20000, 3, "20"},
        {-1500, 3, "-1.5"},
        {INT64_MAX, 0, "9223372036854775807"},
        {INT64_MIN, 6, "-9223372036854.775808"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct buffer buffer = {};
        put_scaled(&buffer, cases[i].value, cases[i].decimals);
        assert_written(&buffer, cases[i].text);
    }
}

TEST(reals_round_or_fall_back)
{
    static const double values[] = {0.9996, -2.0004, -0.0001, NAN, INFINITY, 1e19};
    struct buffer buffer = {};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        put_real(&buffer, values[i], 3, "null");
        put_text(&buffer, " ");
    }
    assert_written(&buffer, "1 -2 0 null null null ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaled_integers_are_exact),
        cmocka_unit_test(reals_round_or_fall_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
