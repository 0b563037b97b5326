/* What the hitches of startup cost, as one finding. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { NOTABLE_US = 1000000 };

static void find(struct run *run, cJSON *report)
{
    struct breakdown grew = {{0}};
    double hitches = 0, lost_us = 0;
    for (const struct hitch *hitch = run->hitches; hitch < run->hitches + run->hitch_count;
         hitch++) {
        if (!hitch->startup || hitch->verdict.echo)
            continue;
        hitches++;
        lost_us += hitch->verdict.lost_us;
        breakdown_add(&grew, &hitch->verdict.grew);
    }
    if (lost_us < NOTABLE_US)
        return;
    enum cause cause = breakdown_largest(&grew, CAUSE_COUNT);
    bool shaders = cause == CAUSE_SHADER_COMPILE || cause == CAUSE_SHADER_FIRST_USE;
    struct finding finding = {
        "startup", SEVERITY_NOTE, lost_us / 1e3,
        shaders ? "`gputrace warm` fills the driver's shader cache before a launch." : nullptr};
    report_add_finding(report, finding, "Startup lost %s in %s; %s went to %s.",
                       format_ms(lost_us / 1e3).text, format_count(hitches, "hitch").text,
                       format_ms(fmin(grew.us[cause], lost_us) / 1e3).text, cause_phrase(cause));
}

FINDER(find)
