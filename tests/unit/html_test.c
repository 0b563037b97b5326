#include "analyzer/html/html.h"
#include "tests/support/builder.h"
#include "tests/support/random_records.h"
#include "tests/support/unit.h"

TEST(a_page_is_thinned_until_it_fits)
{
    struct builder builder;
    uint64_t seed = 1;
    builder_init(&builder, "");
    for (int i = 0; i < 20000; i++)
        builder_steady(&builder, 1, 1000 + (int64_t)(random_next(&seed) % 1000));
    const cJSON *report = builder_report(&builder);
    g_autoptr(GString) whole = html_render_report(builder.run, report, HTML_MAX_BYTES);
    size_t room = whole->len - 100000;
    g_autoptr(GString) thinned = html_render_report(builder.run, report, room);
    assert_in_range(thinned->len, room / 2, room - 1);
    builder_finish(&builder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_page_is_thinned_until_it_fits)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
