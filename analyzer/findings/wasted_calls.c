/* Program binds that change nothing, and runs of draws that could be one. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"

/* Fewer than these in a frame cost too little to be worth a reader's time. */
enum { NOTABLE_BINDS = 100, NOTABLE_DRAWS = 300 };

struct waste {
    double per_frame, draws_per_frame;
    const cJSON *worst;
};

static struct waste measure(const cJSON *report, const char *key)
{
    double window = json_number(report_main_window(report), "id"), frames = 1, worst = 0;
    struct waste waste = {};
    JSON_EACH (pass, json_get(report, "passes")) {
        if (json_number(pass, "window") != window)
            continue;
        double total = json_number(pass, key) * json_number(pass, "frames");
        frames = fmax(frames, json_number(pass, "frames"));
        waste.per_frame += total;
        waste.draws_per_frame += json_number(pass, "draws") * json_number(pass, "frames");
        if (total > worst) {
            worst = total;
            waste.worst = pass;
        }
    }
    waste.per_frame /= frames;
    waste.draws_per_frame /= frames;
    return waste;
}

static void find(struct run *, cJSON *report)
{
    struct waste binds = measure(report, "redundant_binds");
    if (binds.per_frame >= NOTABLE_BINDS)
        report_add_finding(
            report,
            (struct finding){"redundant_binds", SEVERITY_NOTE,
                             .advice =
                                 "Remember the bound program, and bind only when it changes."},
            "%s a frame bind the program that is bound already, most of them in pass '%s'.",
            format_count(round(binds.per_frame), "glUseProgram call").text,
            json_text(binds.worst, "name"));
    struct waste draws = measure(report, "batchable_draws");
    if (draws.per_frame >= NOTABLE_DRAWS && draws.per_frame > draws.draws_per_frame / 2)
        report_add_finding(
            report,
            (struct finding){"batchable_draws", SEVERITY_NOTE,
                             .advice = "Merge them, or use instancing or glMultiDraw."},
            "%s of %s a frame have the program, textures and state of the draw before, most of "
            "them in pass '%s'.",
            format_number(draws.per_frame, 0).text,
            format_count(round(draws.draws_per_frame), "draw").text,
            json_text(draws.worst, "name"));
}

FINDER(find)
