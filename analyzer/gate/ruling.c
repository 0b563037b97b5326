#include "analyzer/gate/ruling.h"

#include "analyzer/common/output.h"
#include "analyzer/verb.h"

enum { SCHEMA = 1 };

static const char *const status_names[] = {"pass", "inconclusive", "fail"};

void ruling_flags_finish(struct ruling_flags *flags)
{
    g_free(flags->junit);
}

bool ruling_flags_agree(const struct ruling_flags *flags)
{
    if (flags->json && flags->markdown)
        verb_usage_error("give either --json or --markdown");
    return !flags->json || !flags->markdown;
}

cJSON *ruling_create(void)
{
    cJSON *ruling = cJSON_CreateObject();
    json_add_number(ruling, "schema", SCHEMA);
    cJSON_AddNullToObject(ruling, "verdict");
    cJSON_AddNullToObject(ruling, "passed");
    cJSON_AddNullToObject(ruling, "summary");
    json_add_array(ruling, "subjects");
    json_add_array(ruling, "findings");
    json_add_array(ruling, "warnings");
    json_add_array(ruling, "rows");
    return ruling;
}

enum status status_of(const cJSON *finding_or_row)
{
    enum status status = RULING_PASS;
    while (status < RULING_FAIL &&
           !g_str_equal(json_text(finding_or_row, "status"), status_names[status]))
        status++;
    return status;
}

cJSON *ruling_add_finding(cJSON *ruling, enum status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON *finding = json_add_object(json_get(ruling, "findings"), nullptr);
    json_add_string(finding, "status", status_names[status]);
    json_add_string(finding, "text", text);
    return finding;
}

void ruling_warn(cJSON *ruling, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON *warnings = json_get(ruling, "warnings");
    JSON_EACH (warning, warnings)
        if (g_str_equal(warning->valuestring, text))
            return;
    json_add_string(warnings, nullptr, text);
}

cJSON *ruling_add_row(cJSON *ruling, enum status status, bool notable)
{
    cJSON *row = json_add_object(json_get(ruling, "rows"), nullptr);
    json_add_string(row, "status", status_names[status]);
    cJSON_AddBoolToObject(row, "notable", notable);
    return row;
}

enum status ruling_status(const cJSON *ruling)
{
    enum status worst = RULING_PASS;
    JSON_EACH (finding, json_get(ruling, "findings"))
        worst = MAX(worst, status_of(finding));
    return worst;
}

static void put_worst_first(cJSON *findings)
{
    JSON_EACH (finding, findings)
        json_add_number(finding, "rank", status_of(finding));
    json_sort_descending(findings, "rank");
    JSON_EACH (finding, findings)
        cJSON_DeleteItemFromObject(finding, "rank");
}

void ruling_conclude(cJSON *ruling, const struct ruling_flags *flags, const char *verdict,
                     const char *summary)
{
    bool passed = ruling_status(ruling) < (flags->strict ? RULING_UNSURE : RULING_FAIL);
    put_worst_first(json_get(ruling, "findings"));
    cJSON_ReplaceItemInObject(ruling, "verdict", cJSON_CreateString(verdict));
    cJSON_ReplaceItemInObject(ruling, "passed", cJSON_CreateBool(passed));
    cJSON_ReplaceItemInObject(ruling, "summary", cJSON_CreateString(summary));
}

int ruling_deliver(const cJSON *ruling, const struct ruling_table *table,
                   const struct ruling_flags *flags)
{
    if (flags->junit) {
        GError *error = nullptr;
        g_autoptr(GString) xml = ruling_junit(ruling, table, flags->strict);
        if (!output_write(flags->junit, xml->str, xml->len, &error))
            return verb_fail(error);
    }
    if (flags->json)
        json_print(ruling, stdout);
    else if (flags->markdown)
        ruling_print_markdown(ruling, table, flags->all);
    else if (!flags->stdout_is_taken && g_strcmp0(flags->junit, "-") != 0)
        ruling_print_text(ruling, table, flags->all);
    return cJSON_IsTrue(json_get(ruling, "passed")) ? EXIT_DONE : EXIT_GATE_FAILED;
}
