/*
 * The log of MangoHud 0.8. Its readers take every cell for a number, and MangoHud itself writes 0
 * for a sensor that it lacks, so this is the one output in which unmeasured is 0.
 */
#include "analyzer/export/export.h"
#include "analyzer/export/put.h"

struct log {
    struct run *run;
    struct buffer text;
    FILE *out;
    double start_us;
};

/* The format has no quoting, so whatever could end or open a cell is left out. */
static void put_field(struct log *log, struct text raw)
{
    g_autofree char *field = g_strdup(trace_text(&log->run->trace, raw));
    g_auto(GStrv) pieces = g_strsplit_set(field, ",;\"", -1);
    g_autofree char *joined = g_strjoinv("", pieces);
    buffer_printf(&log->text, "%s%s,", looks_like_formula(joined) ? "'" : "", joined);
}

static void put_header(struct log *log, const struct window *window)
{
    const struct record_process *process = &log->run->process;
    const struct record_context *context =
        window ? DEFINITION(&log->run->trace, context, window->context) : log->run->context;
    put_text(&log->text, "os,cpu,gpu,ram,kernel,driver,cpuscheduler\n");
    put_field(log, process->os);
    put_field(log, process->cpu);
    put_field(log, context ? context->renderer : text_of(nullptr));
    put_real(&log->text, measured(process->memory_mb) * 1024, 0, "");
    put_text(&log->text, ",,");
    put_field(log, context ? context->version : text_of(nullptr));
    put_text(&log->text, "\nfps,frametime,cpu_load,cpu_power,gpu_load,cpu_temp,gpu_temp,"
                         "gpu_core_clock,gpu_mem_clock,gpu_vram_used,gpu_power,ram_used,swap_used,"
                         "process_rss,cpu_mhz,elapsed\n");
}

static void put_value(struct buffer *text, double value, int decimals, const char *after)
{
    put_real(text, value, decimals, "0");
    put_text(text, after);
}

static double load_percent(double busy_us, double interval_us)
{
    return busy_us > interval_us ? 100 : 100 * busy_us / interval_us;
}

static void put_row(void *user, const struct window *window, size_t index)
{
    struct log *log = user;
    const struct frame *frame = &window->frames[index];
    /* A viewer would count these in its averages and lows, which the report does not. */
    if (!frame_is_timed(frame))
        return;
    struct record_frame record = run_frame_record(log->run, window, index);
    double us = (double)frame->interval_us, cores = measured(log->run->process.cores);
    if (isnan(log->start_us))
        log->start_us = frame_start_us(frame);
    put_value(&log->text, 1e6 / us, 3, ",");
    put_value(&log->text, us / 1e3, 3, ",");
    put_value(&log->text, load_percent(measured(record.process_cpu_us) / cores, us), 2, ",0,");
    put_value(&log->text, load_percent(frame->gpu_us, us), 0, ",0,0,0,0,0,0,0,0,");
    put_value(&log->text, measured(record.memory_kb) / (1 << 20), 6, ",0,");
    put_value(&log->text, ((double)frame->end_us - log->start_us) * 1e3, 0, "\n");
    put_flush_if_full(&log->text, log->out);
}

void export_mangohud(const struct selection *selection, FILE *out)
{
    struct log log = {.run = selection->run, .out = out, .start_us = NAN};
    put_header(&log, selection->window);
    selection_visit(selection, put_row, &log);
    put_flush(&log.text, out);
    buffer_finish(&log.text);
}
