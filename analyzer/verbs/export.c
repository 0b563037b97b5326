#include "analyzer/export/export.h"
#include "analyzer/common/output.h"
#include "analyzer/verb.h"

static const struct format {
    const char *name;
    void (*write)(const struct selection *selection, FILE *out);
    bool one_window;
} formats[] = {
    {"csv", export_csv, false},
    {"perfetto", export_perfetto, false},
    {"mangohud", export_mangohud, true},
};

struct request {
    char *format, *path;
    gint64 window;
    double from_s, to_s;
};

static const struct window *busiest_window(const struct run *run)
{
    const struct window *busiest = nullptr;
    for (size_t i = 0; i < run->window_count; i++)
        if (!busiest || run->windows[i]->draws > busiest->draws)
            busiest = run->windows[i];
    return busiest;
}

static bool has_frames(const struct selection *selection)
{
    for (size_t i = 0; i < selection->run->window_count; i++)
        if (selection_frames(selection, selection->run->windows[i]).count)
            return true;
    return false;
}

static bool export_run(struct run *run, const struct format *format, const struct request *request,
                       GError **error)
{
    struct selection selection = {run, nullptr, request->from_s * 1e6, request->to_s * 1e6};
    if (request->window != G_MININT64) {
        selection.window = run_window(run, request->window);
        if (!selection.window)
            return error_set(error,
                             "the trace has no frames of window %" G_GINT64_FORMAT
                             "; `gputrace report` lists its windows",
                             request->window);
    } else if (format->one_window) {
        selection.window = busiest_window(run);
        if (run->window_count > 1)
            warn_user("exporting window %" G_GINT64_FORMAT " of %zu; --window picks another",
                      selection.window->id, run->window_count);
    }
    if (run->window_count && !has_frames(&selection))
        return error_set(error, "no frame ends between --from and --to");
    struct output output;
    if (!output_open(&output, request->path, error))
        return false;
    format->write(&selection, output.file);
    if (!run->complete)
        warn_user("the trace is incomplete; `gputrace report` says what is missing");
    else if (!run->window_count)
        warn_user("the trace has no frames; `gputrace report` says why that may be");
    return output_commit(&output, error);
}

static int export_trace(const char *path, const struct request *request)
{
    const struct format *format = nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (!g_strcmp0(request->format, formats[i].name))
            format = &formats[i];
    if (!format)
        return verb_usage_error("--format must be csv, perfetto or mangohud");
    if (!(request->from_s < request->to_s))
        return verb_usage_error("--from must be less than --to");
    GError *error = nullptr;
    struct run *run = run_open(path, &error);
    bool done = run && export_run(run, format, request, &error);
    run_close(run);
    return done ? EXIT_DONE : verb_fail(error);
}

static int export_main(int argc, char **argv)
{
    struct request request = {.window = G_MININT64, .from_s = -INFINITY, .to_s = INFINITY};
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &request.format, "csv, perfetto or mangohud",
         "NAME"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.path, "Write here, not to stdout",
         "FILE"},
        {"window", 0, 0, G_OPTION_ARG_INT64, &request.window, "Only this window", "ID"},
        {"from", 0, 0, G_OPTION_ARG_DOUBLE, &request.from_s, "Start this far into the run",
         "SECONDS"},
        {"to", 0, 0, G_OPTION_ARG_DOUBLE, &request.to_s, "Stop this far into the run", "SECONDS"},
        {0},
    };
    int status =
        verb_parse(entries, &argc, &argv, 1, 1) ? export_trace(argv[1], &request) : EXIT_UNUSABLE;
    g_free(request.format);
    g_free(request.path);
    return status;
}

VERB(.name = "export", .order = 80, .usage = "TRACE", .main = export_main,
     .summary = "Write a trace as CSV, for Perfetto, or as a MangoHud log")
