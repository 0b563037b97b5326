/* What was traced, on which machine, and the verdict in one sentence. */
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"

static void add_text(cJSON *parent, const char *key, const struct run *run, struct text text)
{
    json_add_string(parent, key, trace_text_or_null(&run->trace, text));
}

static void add_machine(cJSON *report, struct run *run)
{
    cJSON *machine = json_add_object(report, "machine");
    add_text(machine, "os", run, run->process.os);
    add_text(machine, "cpu", run, run->process.cpu);
    json_add_number(machine, "cores", measured(run->process.cores));
    json_add_number(machine, "memory_mb", measured(run->process.memory_mb));
}

static void add_driver(cJSON *report, struct run *run)
{
    const struct record_context *context = run->context;
    if (!context) {
        cJSON_AddNullToObject(report, "driver");
        return;
    }
    cJSON *driver = json_add_object(report, "driver");
    add_text(driver, "vendor", run, context->vendor);
    add_text(driver, "version", run, context->version);
    add_text(driver, "api", run, context->api);
    add_text(driver, "window_system", run, context->window_system);
    cJSON_AddBoolToObject(driver, "threaded", context->threaded > 0);
}

static void add_start(cJSON *report, int64_t unix_us)
{
    g_autoptr(GDateTime) start =
        unix_us > 0 ? g_date_time_new_from_unix_utc(unix_us / 1000000) : nullptr;
    g_autofree char *text = start ? g_date_time_format_iso8601(start) : nullptr;
    json_add_string(report, "started", text);
    json_add_ms(report, "started_unix_ms", measured(unix_us));
}

static void add_verdict(cJSON *report, const struct run *run)
{
    double frames = 0, start = INFINITY, end = 0, hitches = 0, lost_us = 0;
    for (size_t i = 0; i < run->window_count; i++) {
        const struct window *window = run->windows[i];
        frames += (double)window->frame_count;
        start = fmin(start, frame_start_us(window->frames));
        end = fmax(end, (double)window->frames[window->frame_count - 1].end_us);
    }
    for (size_t i = 0; i < run->hitch_count; i++) {
        const struct hitch *hitch = &run->hitches[i];
        hitches += !hitch->startup && !hitch->verdict.echo;
        lost_us += hitch->startup || hitch->verdict.echo ? 0 : hitch->verdict.lost_us;
    }
    json_add_ms(report, "duration_ms", end - start);
    json_add_ms(report, "lost_ms", lost_us);
    g_autofree char *extent = g_strdup_printf("%s over %s", format_count(frames, "frame").text,
                                              format_ms((end - start) / 1e3).text);
    if (!frames)
        json_add_string(report, "verdict", "No frames were recorded.");
    else if (!hitches)
        json_add_printf(report, "verdict", "No hitches%s in %s.",
                        run->hitch_count ? " after startup" : "", extent);
    else
        json_add_printf(report, "verdict", "%s cost %s in %s.", format_count(hitches, "hitch").text,
                        format_ms(lost_us / 1e3).text, extent);
}

static void build(struct run *run, cJSON *report)
{
    json_add_string(report, "app", run->app);
    json_add_string(report, "renderer", run->renderer);
    cJSON_AddBoolToObject(report, "complete", run->complete);
    json_add_number(report, "lost_records", run->lost_records);
    add_text(report, "label", run, text_of(run->options.label));
    add_text(report, "build_id", run, run->process.build_id);
    json_add_number(report, "pid", measured(run->process.pid));
    add_start(report, run->process.started_unix_us);
    add_verdict(report, run);
    json_add_number(report, "draws", run->draws);
    json_add_number(report, "target_fps", run->options.target_fps);
    add_machine(report, run);
    add_driver(report, run);

    cJSON *options = json_add_object(report, "options");
    for (int id = 0; id < OPTION_COUNT; id++)
        if (run->options.given[id])
            add_text(options, option_table[id].name, run, text_of(run->options.given[id]));
}

static void print_if_known(FILE *out, const char *before, const char *text)
{
    if (text)
        fprintf(out, "%s%s", before, text);
}

static void print(const cJSON *report, FILE *out)
{
    const char *app = json_string(report, "app");
    fprintf(out, "%s%s%s", style(out, STYLE_BOLD), app ? app : "unknown app",
            style(out, STYLE_PLAIN));
    print_if_known(out, "  label ", json_string(report, "label"));
    if (json_string(report, "build_id"))
        fprintf(out, "  build %.12s", json_text(report, "build_id"));
    print_if_known(out, "  ", json_string(report, "started"));
    print_if_known(out, "  snapshot: ", json_string(report, "snapshot.trigger"));
    fputc('\n', out);
    if (json_string(report, "renderer"))
        print_wrapped(
            out, "  Driver   ", "%s, %s%s on %s%s", json_text(report, "renderer"),
            g_str_has_prefix(json_text(report, "driver.version"), "OpenGL") ? "" : "OpenGL ",
            json_text(report, "driver.version"), json_text(report, "driver.window_system"),
            cJSON_IsTrue(json_get(report, "driver.threaded")) ? ", threaded" : "");
    if (json_number(report, "machine.cores") > 0)
        print_wrapped(out, "  Machine  ", "%s, %s, %s, %s", json_text(report, "machine.cpu"),
                      format_count(json_number(report, "machine.cores"), "core").text,
                      format_bytes(json_number(report, "machine.memory_mb") * (1 << 20)).text,
                      json_text(report, "machine.os"));
    print_heading(out, "%s", json_text(report, "verdict"));
}

SECTION(.order = 10, .build = build, .print = print, .in_summary = true)
