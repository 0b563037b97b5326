#include "analyzer/top/panel.h"

#include "analyzer/common/text.h"
#include "analyzer/shaders/names.h"
#include "analyzer/shaders/totals.h"

#include <curses.h>

enum { RED = 1, YELLOW, GREEN };
enum { AXIS_WIDTH = 9, MOST_GRAPH_ROWS = 10, FIXED_ROWS = 10, BLOCK_STEPS = 8 };

void panel_init(void)
{
    const char *no_color = g_getenv("NO_COLOR");
    if (!has_colors() || (no_color && *no_color))
        return;
    start_color();
    use_default_colors();
    init_pair(RED, COLOR_RED, -1);
    init_pair(YELLOW, COLOR_YELLOW, -1);
    init_pair(GREEN, COLOR_GREEN, -1);
}

/* Writes a line from column 0, cut to the screen's width. */
G_GNUC_PRINTF(3, 4) static void put(int row, attr_t look, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *end = text;
    for (int width = 0; *end; end = g_utf8_next_char(end))
        if ((width += 1 + g_unichar_iswide(g_utf8_get_char(end))) > COLS)
            break;
    attrset(look);
    if (move(row, 0) == OK)
        addnstr(text, (int)(end - text));
    attrset(A_NORMAL);
}

static void draw_title(const struct view *view)
{
    const struct run *run = view->feed->run;
    const struct series *series = view->series;
    g_autoptr(GString) title = g_string_new(run->app ? run->app : "?");
    g_string_append_printf(title, "  pid %u", view->pid);
    const struct record_window *window =
        series ? DEFINITION(&run->trace, window, series->window) : nullptr;
    if (window && view->feed->windows->len > 1)
        g_string_append_printf(title, "  window %s of %u '%s'",
                               format_number(measured(window->id), 0).text,
                               view->feed->windows->len, trace_text(&run->trace, window->title));
    if (series)
        g_string_append_printf(title, "  frame %s",
                               format_number(measured(series->latest.frame), 0).text);
    if (series && series->latest.scene > 0)
        g_string_append_printf(title, "  scene %s", run_scene_name(run, series->latest.scene));
    put(0, A_REVERSE, "%s%*s", title->str, COLS, "");
}

/* Of the last two seconds, or as many of their frames as are kept. */
static void draw_rates(int row, const struct series *series)
{
    double times[RECENT_FRAMES], span_us = 0;
    size_t count = 0;
    for (; count < (size_t)MIN(series->count, RECENT_FRAMES) && span_us < 2e6; count++)
        span_us += times[count] =
            measured(series->frames[(series->count - 1 - count) % RECENT_FRAMES].interval_us);
    struct summary summary = stats_summarize(times, count);
    put(row, A_BOLD, "%s FPS   p50 %s   p99 %s   max %s   %s",
        format_number(1e6 / summary.mean, 1).text, format_ms(summary.p50 / 1e3).text,
        format_ms(summary.p99 / 1e3).text, format_ms(summary.max / 1e3).text,
        format_count(measured(series->latest.draws), "draw").text);
}

/* A round number of ms, so that the scale seldom moves. One spike does not flatten the rest. */
static double graph_ceiling_us(const struct series *series, int columns)
{
    double heights[RECENT_SLICES];
    size_t count = 0;
    for (int age = 0; age < columns; age++)
        if (series_slice(series, age))
            heights[count++] = (double)series_slice(series, age)->longest_us;
    struct summary summary = stats_summarize(heights, count);
    double wanted = fmax(fmin(summary.max, 4 * summary.p50), 1000);
    double decade = pow(10, floor(log10(wanted)));
    return decade * (wanted <= 2 * decade ? 2 : wanted <= 5 * decade ? 5 : 10);
}

static void draw_column(int bottom, int column, int rows, double share)
{
    static const char *const blocks[BLOCK_STEPS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int steps = (int)ceil(fmin(share, 1) * rows * BLOCK_STEPS);
    for (int row = bottom; steps > 0; steps -= BLOCK_STEPS, row--)
        mvaddstr(row, column,
                 share > 1 && steps == BLOCK_STEPS ? "▲" : blocks[MIN(steps, BLOCK_STEPS) - 1]);
}

static void draw_graph(int top, int rows, const struct view *view)
{
    int columns = MIN(COLS - AXIS_WIDTH, RECENT_SLICES), bottom = top + rows - 1;
    double ceiling_us = graph_ceiling_us(view->series, columns);
    const struct hitch_limits *limits = &view->feed->limits;
    put(bottom, A_DIM, "%*s", AXIS_WIDTH - 1, "0");
    put(top, A_DIM, "%*s", AXIS_WIDTH - 1, format_ms(ceiling_us / 1e3).text);
    for (int age = 0; age < columns; age++) {
        const struct slice *slice = series_slice(view->series, age);
        if (!slice)
            continue;
        bool slow = (double)slice->longest_us > limits->soft * limits->target_us;
        attrset(COLOR_PAIR(slice->waited ? RED : slow ? YELLOW : GREEN));
        draw_column(bottom, COLS - 1 - age, rows, (double)slice->longest_us / ceiling_us);
    }
    put(bottom + 1, A_DIM, "%*slongest frame of each 0.1 s; red waited on a shader", AXIS_WIDTH,
        "");
}

static struct short_text age_of(const struct series *series, int64_t time_us)
{
    double seconds = floor((measured(series->latest.end_us) - measured(time_us)) / 1e6);
    struct short_text age;
    g_snprintf(age.text, sizeof age.text, seconds < 120 ? "%.0f s ago" : "%.0f min ago",
               seconds < 120 ? seconds : floor(seconds / 60));
    return age;
}

static void draw_hitches(int top, int rows, struct series *series)
{
    put(top, A_BOLD, "Latest hitches");
    int row = 1;
    const struct recent_hitch *hitch;
    for (int64_t age = 0; row <= rows && (hitch = series_hitch(series, age)); age++)
        if (!hitch->dismissed)
            put(top + row++, A_NORMAL, "%10s  frame %-6s %7s  %-16s  %s",
                age_of(series, hitch->end_us).text, format_number((double)hitch->frame, 0).text,
                format_ms((double)hitch->total_us / 1e3).text,
                hitch->cause      ? hitch->cause
                : hitch->examined ? "unknown"
                                  : "…",
                hitch->culprit ? hitch->culprit : "");
    if (row == 1 && rows)
        put(top + 1, A_DIM, "  none");
}

static void draw_totals(int row, const struct ledger *ledger)
{
    const struct build_counts *counts = &ledger->counts;
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "Shaders: %s compiled, %s linked, %s pending, %s failed, %s in all",
                    format_number(counts->compiled, 0).text, format_number(counts->linked, 0).text,
                    format_number(counts->pending, 0).text, format_number(counts->failed, 0).text,
                    format_ms(costs_total(&ledger->costs) / 1e3).text);
    if (!isnan(app_cache_hit_rate(ledger)))
        g_string_append_printf(line, ", %.0f%% from binaries", 100 * app_cache_hit_rate(ledger));
    put(row, A_BOLD, "%s", line->str);
}

static void draw_wait(int row, const struct series *series)
{
    const struct record_frame *frame = &series->latest_waiting;
    struct short_text wait = format_ms(frame_shader_wait_us(frame) / 1e3);
    /* Frames pass faster than the screen is drawn, so a wait stays red for a second. */
    bool fresh = series->latest.end_us - frame->end_us < G_TIME_SPAN_SECOND;
    if (!frame->window)
        put(row, COLOR_PAIR(GREEN), "  No frame has waited on a shader.");
    else if (frame->frame == series->latest.frame)
        put(row, COLOR_PAIR(RED), "  This frame waited %s on a shader.", wait.text);
    else
        put(row, COLOR_PAIR(fresh ? RED : GREEN),
            "  This frame did not wait on a shader; frame %s waited %s, %s.",
            format_number((double)frame->frame, 0).text, wait.text,
            age_of(series, frame->end_us).text);
}

static struct short_text cost_text(const struct costs *costs, enum cost cost)
{
    return format_number(costs->count[cost] ? costs->us[cost] / 1e3 : NAN, 1);
}

static void draw_programs(int top, int rows, const struct feed *feed)
{
#define COLUMNS "%9s %7s %7s %10s %8s  %s%s"
    const GList *link = feed->latest_programs.head;
    if (link && rows)
        put(top, A_DIM, COLUMNS, "compile", "link", "wait", "first use", "rebuild",
            "ms, for the latest variants", "");
    for (int row = 1; link && row <= rows; link = link->next, row++) {
        const struct account *account = link->data;
        const struct costs *costs = &account->costs;
        bool pending = account->latest && account->latest->pending;
        put(top + row, COLOR_PAIR(account->failure ? RED : 0), COLUMNS,
            cost_text(costs, COST_COMPILE).text, cost_text(costs, COST_LINK).text,
            cost_text(costs, COST_WAIT).text, cost_text(costs, COST_FIRST_USE).text,
            cost_text(costs, COST_REBUILD).text,
            account->failure ? "failed: "
            : pending        ? "pending: "
                             : "",
            variant_title(feed->ledger->catalog, account->variant));
    }
#undef COLUMNS
}

static void draw_footer(const struct view *view)
{
    move(LINES - 1, 0);
    clrtoeol();
    if (*view->message)
        put(LINES - 1, A_BOLD, "%s", view->message);
    else
        put(LINES - 1, A_DIM, "q quit   s snapshot   o overdraw sample%s",
            view->feed->windows->len > 1 ? "   w next window" : "");
}

void panel_draw(const struct view *view)
{
    int spare = MAX(LINES - FIXED_ROWS, 0);
    int graph_rows = CLAMP(spare * 2 / 5, 1, MOST_GRAPH_ROWS);
    int hitch_rows = MAX(spare - graph_rows, 0) / 2;
    int hitches_top = 4 + graph_rows, shaders_top = hitches_top + hitch_rows + 2;
    erase();
    draw_title(view);
    if (view->series) {
        draw_graph(2, graph_rows, view);
        draw_hitches(hitches_top, hitch_rows, view->series);
        draw_wait(shaders_top + 1, view->series);
    }
    if (*view->status || !view->series)
        put(1, A_BOLD | COLOR_PAIR(YELLOW), "%s", *view->status ? view->status : "No frames yet.");
    else
        draw_rates(1, view->series);
    draw_totals(shaders_top, view->feed->ledger);
    draw_programs(shaders_top + 2, MAX(LINES - shaders_top - 4, 0), view->feed);
    draw_footer(view);
    refresh();
}
