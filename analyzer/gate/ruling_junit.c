/* A ruling as JUnit XML: a case for each row, and for each finding that no row stands for. */
#include "analyzer/gate/ruling.h"

struct suite {
    GString *cases;
    bool strict;
    int tests, failures, skipped;
};

/* The arguments are escaped, and the format is not. */
static G_GNUC_PRINTF(2, 3) void append_xml(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

static void add_case(struct suite *suite, const char *group, const char *name, const cJSON *item)
{
    enum status status = status_of(item);
    const char *text = json_text(item, "text");
    suite->tests++;
    append_xml(suite->cases, "    <testcase classname=\"%s\" name=\"%s\">", group, name);
    if (status == RULING_PASS) {
        append_xml(suite->cases, "<system-out>%s</system-out>", text);
    } else if (status == RULING_UNSURE && !suite->strict) {
        suite->skipped++;
        append_xml(suite->cases, "<skipped message=\"%s\"/>", text);
    } else {
        suite->failures++;
        append_xml(suite->cases, "<failure message=\"%s\">%s</failure>", text, text);
    }
    g_string_append(suite->cases, "</testcase>\n");
}

GString *ruling_junit(const cJSON *ruling, const struct ruling_table *table, bool strict)
{
    g_autoptr(GString) cases = g_string_new(nullptr);
    struct suite suite = {.cases = cases, .strict = strict};
    JSON_EACH (finding, json_get(ruling, "findings"))
        if (!json_get(finding, "metric"))
            add_case(&suite, "runs", json_text(finding, "text"), finding);
    JSON_EACH (row, json_get(ruling, "rows"))
        add_case(&suite, json_text(row, table->keys[0]), json_text(row, table->keys[1]), row);

    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_xml(xml,
               "  <testsuite name=\"gputrace %s\" tests=\"%d\" failures=\"%d\" errors=\"0\" "
               "skipped=\"%d\">\n",
               table->name, suite.tests, suite.failures, suite.skipped);
    g_string_append(xml, cases->str);
    append_xml(xml, "    <system-out>%s", json_text(ruling, "summary"));
    JSON_EACH (warning, json_get(ruling, "warnings"))
        append_xml(xml, "\nwarning: %s", warning->valuestring);
    return g_string_append(xml, "</system-out>\n  </testsuite>\n</testsuites>\n");
}
