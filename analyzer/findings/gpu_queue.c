/* A window that runs far ahead of the GPU shows old input, whatever its frame rate. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/windows/lives.h"

/* Triple buffering is 3, and is meant. */
static constexpr double DEEP = 3.5;
static constexpr double BUDGETS_LATE = 3;

static void find(struct run *run, cJSON *report)
{
    const cJSON *worst = nullptr;
    int64_t id = 0;
    struct window **next = run->windows;
    double worst_ms = BUDGETS_LATE * 1e3 / run->options.target_fps;
    JSON_EACH (window, json_get(report, "windows")) {
        if (json_number(window, "in_flight.mean") > DEEP &&
            json_number(window, "latency_ms.p50") > worst_ms) {
            worst_ms = json_number(worst = window, "latency_ms.p50");
            id = (*next)->id;
        }
        next++;
    }
    if (!worst)
        return;
    cJSON *finding = report_add_finding(
        report,
        (struct finding){
            "deep_queue", SEVERITY_WARNING, 0,
            "Wait on a fence from two frames ago; max_frames_in_flight=2 shows the gain."},
        "The GPU queue is flooded: %s has %s frames in flight, so each is finished %s after its "
        "swap.",
        window_name(run, id), format_number(json_number(worst, "in_flight.mean"), 1).text,
        format_ms(worst_ms).text);
    json_add_number(finding, "window", (double)id);
}

FINDER(find)
