/* One row for each frame. Scripts depend on the columns: only append to them. */
#include "analyzer/export/export.h"
#include "analyzer/export/put.h"

#define FIELD(name) offsetof(struct record_frame, name)

static const struct {
    const char *name;
    size_t offset;
    int decimals; /* 3 turns µs into ms */
} recorded[] = {
    {"cpu_ms", FIELD(thread_cpu_us), 3},
    {"main_cpu_ms", FIELD(main_cpu_us), 3},
    {"process_cpu_ms", FIELD(process_cpu_us), 3},
    {"swap_ms", FIELD(present_us), 3},
    {"draws", FIELD(draws), 0},
    {"dispatches", FIELD(dispatches), 0},
    {"vertices", FIELD(vertices), 0},
    {"program_switches", FIELD(program_switches), 0},
    {"compiles", FIELD(compiles), 0},
    {"links", FIELD(links), 0},
    {"texture_bytes", FIELD(texture_bytes), 0},
    {"buffer_bytes", FIELD(buffer_bytes), 0},
    {"sync_calls", FIELD(sync_calls), 0},
    {"memory_kb", FIELD(memory_kb), 0},
    {"width", FIELD(width), 0},
    {"height", FIELD(height), 0},
};

struct csv {
    struct run *run;
    struct buffer text;
    FILE *out;
};

static void put_header(struct buffer *text)
{
    put_text(text,
             "window,frame,time_ms,scene,timed,hitch,frame_ms,active_ms,gpu_ms,gpu_compute_ms");
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++)
        buffer_printf(text, ",%s", recorded[i].name);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        buffer_printf(text, ",%s_ms", cause_name(cause));
    put_text(text, "\n");
}

static void put_name(struct buffer *text, const char *name)
{
    /* Some spreadsheets split cells at semicolons too. */
    bool quoted = strpbrk(name, ",;\"");
    put_text(text, quoted ? ",\"" : ",");
    if (looks_like_formula(name))
        put_text(text, "'");
    for (const char *quote; (quote = strchr(name, '"')); name = quote + 1) {
        put_bytes(text, name, quote - name);
        put_text(text, "\"\"");
    }
    put_text(text, name);
    if (quoted)
        put_text(text, "\"");
}

static void put_cell(struct buffer *text, int64_t value, int decimals)
{
    put_text(text, ",");
    if (value >= 0)
        put_scaled(text, value, decimals);
}

static void put_ms_cell(struct buffer *text, double us)
{
    put_cell(text, us >= 0 && us < 0x1p63 ? (int64_t)(us + 0.5) : UNMEASURED, 3);
}

static void put_row(void *user, const struct window *window, size_t index)
{
    struct csv *csv = user;
    struct buffer *text = &csv->text;
    const struct frame *frame = &window->frames[index];
    const struct hitch *hitch = run_hitch_at(csv->run, window, index);
    struct record_frame record = run_frame_record(csv->run, window, index);
    struct breakdown parts = causes_of_frame(csv->run, window, index);
    put_scaled(text, window->id, 0);
    put_cell(text, frame->number, 0);
    put_cell(text, frame->end_us, 3);
    put_name(text, frame_scene(window, frame));
    put_cell(text, frame_is_timed(frame), 0);
    put_name(text, hitch ? cause_name(hitch->verdict.cause) : "");
    put_cell(text, frame->interval_us, 3);
    put_cell(text, frame->active_us, 3);
    put_ms_cell(text, frame->gpu_us);
    put_ms_cell(text, isnan(frame->gpu_us) ? NAN : frame->compute_us);
    for (size_t i = 0; i < G_N_ELEMENTS(recorded); i++)
        put_cell(text, *(const int64_t *)((const char *)&record + recorded[i].offset),
                 recorded[i].decimals);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        put_ms_cell(text, parts.us[cause]);
    put_text(text, "\n");
    put_flush_if_full(text, csv->out);
}

void export_csv(const struct selection *selection, FILE *out)
{
    struct csv csv = {.run = selection->run, .out = out};
    put_header(&csv.text);
    selection_visit(selection, put_row, &csv);
    put_flush(&csv.text, out);
    buffer_finish(&csv.text);
}
