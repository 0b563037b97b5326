#include "analyzer/gate/pages.h"

#include "analyzer/common/output.h"
#include "analyzer/html/page.h"

static const char gate_style[] = {
#embed "analyzer/gate/page/gate.css" suffix(, )
    0};
static const char compare_script[] = {
#embed "analyzer/gate/page/gate.js" suffix(, )
#embed "analyzer/gate/page/compare.js" suffix(, )
    0};
static const char history_script[] = {
#embed "analyzer/gate/page/gate.js" suffix(, )
#embed "analyzer/gate/page/history.js" suffix(, )
    0};

static bool write_page(const char *title, const char *script, const cJSON *data, const char *path,
                       GError **error)
{
    g_autoptr(GString) html = page_render(&(struct page){title, gate_style, script, data});
    return output_write(path, html->str, html->len, error);
}

bool comparison_write_page(const cJSON *comparison, const char *path, GError **error)
{
    g_autofree char *title =
        g_strconcat("gputrace compare: ", json_text(comparison, "verdict"), nullptr);
    return write_page(title, compare_script, comparison, path, error);
}

bool history_write_page(const cJSON *history, const char *path, GError **error)
{
    return write_page("gputrace history", history_script, history, path, error);
}
