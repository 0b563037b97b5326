#include "analyzer/html/html.h"

#include "analyzer/common/terminal.h"
#include "analyzer/html/frames.h"
#include "analyzer/html/heatmaps.h"
#include "analyzer/html/page.h"

static const char report_css[] = {
#embed "analyzer/html/report/report.css" suffix(, )
    0};
static const char report_js[] = {
#embed "analyzer/html/report/causes.js" suffix(, )
#embed "analyzer/html/report/bars.js" suffix(, )
#embed "analyzer/html/report/series.js" suffix(, )
#embed "analyzer/html/report/timeline.js" suffix(, )
#embed "analyzer/html/report/hitches.js" suffix(, )
#embed "analyzer/html/report/windows.js" suffix(, )
#embed "analyzer/html/report/passes.js" suffix(, )
#embed "analyzer/html/report/shaders.js" suffix(, )
#embed "analyzer/html/report/objects.js" suffix(, )
#embed "analyzer/html/report/overdraw.js" suffix(, )
#embed "analyzer/html/report/report.js" suffix(, )
    0};

/* How much the page holds at first; all of it shrinks together until the page fits. */
enum { MOST_POINTS = 60000, MOST_ROWS = 10000, MOST_CONTEXTS = 1000, LONGEST_TEXT = 20000 };
enum { MOST_PICTURE_BYTES = 2000000 };
static constexpr double LEAST_DETAIL = 0.005;

struct trimming {
    size_t rows, characters;
    cJSON *cut; /* the lists that lost rows: {list, shown, total} */
};

static cJSON *trimmed_text(const char *text, size_t characters)
{
    if (strlen(text) <= characters || (size_t)g_utf8_strlen(text, -1) <= characters)
        return cJSON_CreateString(text);
    g_autofree char *start = g_utf8_substring(text, 0, (glong)characters);
    g_autofree char *marked = g_strconcat(start, "…", nullptr);
    return cJSON_CreateString(marked);
}

/* A copy with only the start of each long list or text. The report's lists are worst first. */
/* NOLINTNEXTLINE(misc-no-recursion): the report's shape, not the trace, sets the depth. */
static cJSON *trimmed(const cJSON *item, const struct trimming *trimming)
{
    if (cJSON_IsString(item))
        return trimmed_text(item->valuestring, trimming->characters);
    cJSON *copy = cJSON_Duplicate(item, false);
    size_t count = 0;
    JSON_EACH (child, item) {
        if (cJSON_IsObject(item))
            cJSON_AddItemToObjectCS(copy, child->string, trimmed(child, trimming));
        else if (++count <= trimming->rows)
            cJSON_AddItemToArray(copy, trimmed(child, trimming));
    }
    if (count > trimming->rows) {
        cJSON *note = json_add_object(trimming->cut, nullptr);
        json_add_string(note, "list", item->string);
        json_add_number(note, "shown", (double)trimming->rows);
        json_add_number(note, "total", (double)count);
    }
    return copy;
}

static void add_contexts(cJSON *hitches, struct run *run, size_t most)
{
    size_t done = 0;
    JSON_EACH (hitch, hitches) {
        if (done++ == most)
            break;
        progress_show("Drawing hitches", (double)done, (double)most);
        frames_add_context(hitch, run);
    }
}

static GString *render(struct run *run, const cJSON *report, double detail)
{
    g_autoptr(cJSON) data = cJSON_CreateObject();
    struct trimming trimming = {(size_t)(MOST_ROWS * detail), (size_t)(LONGEST_TEXT * detail),
                                json_add_array(data, "cut")};
    cJSON *copy = trimmed(report, &trimming);
    cJSON_AddItemToObject(data, "report", copy);
    json_add_number(data, "main_window", json_number(report_main_window(report), "id"));
    frames_add_timelines(data, run, MIN(run->window_count, trimming.rows),
                         (size_t)(MOST_POINTS * detail));
    add_contexts(json_get(copy, "hitches"), run, (size_t)(MOST_CONTEXTS * detail));
    add_contexts(json_get(copy, "startup_hitches"), run, (size_t)(MOST_CONTEXTS * detail));
    heatmaps_add(data, run, (size_t)(MOST_PICTURE_BYTES * detail));
    g_autofree char *title =
        g_strdup_printf("%s: %s", run->app ? run->app : "gputrace", json_text(report, "verdict"));
    return page_render(&(struct page){title, report_css, report_js, data});
}

GString *html_render_report(struct run *run, const cJSON *report, size_t most_bytes)
{
    double detail = 1;
    GString *page = render(run, report, detail);
    while (page->len >= most_bytes && detail > LEAST_DETAIL) {
        detail = fmax(detail * 0.8 * (double)most_bytes / (double)page->len, LEAST_DETAIL);
        g_string_free(page, true);
        page = render(run, report, detail);
    }
    progress_clear();
    return page;
}

void html_write_report(struct run *run, const cJSON *report, FILE *out)
{
    GString *page = html_render_report(run, report, HTML_MAX_BYTES);
    fwrite(page->str, 1, page->len, out);
    g_string_free(page, true);
}
