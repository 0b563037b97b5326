/* A trace with no frames says why that may be. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"

static void find(struct run *run, cJSON *report)
{
    if (run->window_count)
        return;
    struct finding finding = {.id = "no_frames", .severity = SEVERITY_CRITICAL};
    const char *boundary = run->options.frame_boundary == BOUNDARY_SWAP
                               ? nullptr
                               : run->options.given[OPTION_frame_boundary];
    if (!run->complete) {
        report_add_finding(report, finding, "The trace stops before the app finished a frame.");
    } else if (run->draws > 0 && boundary) {
        finding.advice = "Choose another frame_boundary: swap, glFinish, glFlush, glReadPixels or "
                         "marker.";
        report_add_finding(report, finding, "The app made %s but never reached frame_boundary=%s.",
                           format_count(run->draws, "draw").text,
                           trace_text(&run->trace, text_of(boundary)));
    } else if (run->draws > 0) {
        finding.advice = "If it renders off screen or single-buffered, set frame_boundary "
                         "(GPUTRACE_FRAME_BOUNDARY) to glFinish, glFlush, glReadPixels or marker. "
                         "If it has a window, another preload such as MangoHud took the swaps: put "
                         "libgputrace.so first in LD_PRELOAD.";
        report_add_finding(report, finding, "The app made %s and no swap was seen.",
                           format_count(run->draws, "draw").text);
    } else {
        finding.advice = "If it did render, put libgputrace.so first in LD_PRELOAD; a library "
                         "loaded with RTLD_DEEPBIND bypasses any preload.";
        report_add_finding(report, finding, "The app used OpenGL, but no draw or swap was seen.");
    }
}

FINDER(find)
