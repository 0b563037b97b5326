/* One finding for each culprit. A cause's lesser culprits are put together. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { MOST_OF_A_CAUSE = 3 };

static cJSON *add(cJSON *report, const cJSON *group, double hitches, double lost_ms,
                  const char *what)
{
    struct finding finding = {"hitches", SEVERITY_PROBLEM, lost_ms, json_text(group, "advice")};
    cJSON *entry =
        report_add_finding(report, finding, "%s, %s lost: %s.", format_count(hitches, "hitch").text,
                           format_ms(lost_ms).text, what);
    json_add_string(entry, "cause", json_text(group, "cause"));
    json_add_number(entry, "hitches", hitches);
    json_add_number(entry, "window", json_number(group, "window"));
    json_add_number(entry, "frame", json_number(group, "worst_frame"));
    return entry;
}

static void add_group(cJSON *report, const cJSON *group, enum cause cause)
{
    const char *site = json_string(group, "call_site");
    const char *link = !site ? "" : cause == CAUSE_SHADER_FIRST_USE ? ", drawn from " : ", from ";
    g_autofree char *what = g_strconcat(json_text(group, "culprit"), link, site, nullptr);
    add(report, group, json_number(group, "hitches"), json_number(group, "lost_ms"), what);
}

static void add_cause(cJSON *report, enum cause cause)
{
    const cJSON *next_worst = nullptr;
    double groups = 0, hitches = 0, lost_ms = 0;
    JSON_EACH (group, json_get(report, "hitch_groups")) {
        if (!g_str_equal(json_text(group, "cause"), cause_name(cause)))
            continue;
        if (++groups <= MOST_OF_A_CAUSE) {
            add_group(report, group, cause);
            continue;
        }
        next_worst = next_worst ? next_worst : group;
        hitches += json_number(group, "hitches");
        lost_ms += json_number(group, "lost_ms");
    }
    if (groups == MOST_OF_A_CAUSE + 1) {
        add_group(report, next_worst, cause);
    } else if (next_worst) {
        g_autofree char *what =
            g_strdup_printf("%s with %.0f other culprits, such as %s", cause_name(cause),
                            groups - MOST_OF_A_CAUSE, json_text(next_worst, "culprit"));
        add(report, next_worst, hitches, lost_ms, what);
    }
}

static void find(struct run *, cJSON *report)
{
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        add_cause(report, cause);
}

FINDER(find)
