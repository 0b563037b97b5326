#include "analyzer/gate/pages.h"

#include "analyzer/common/output.h"
#include "analyzer/html/page.h"

EMBED(gate_style, "analyzer/gate/page/gate.css");
EMBED(gate_script, "analyzer/gate/page/gate.js");
EMBED(compare_script, "analyzer/gate/page/compare.js");
EMBED(history_script, "analyzer/gate/page/history.js");

static bool write_page(const char *title, const char *script, const cJSON *data, const char *path,
                       GError **error)
{
    g_autoptr(GString) html = page_render(
        &(struct page){title, gate_style, (const char *const[]){gate_script, script, NULL}, data});
    return output_write(path, html->str, html->len, error);
}

bool comparison_write_page(const cJSON *comparison, const char *path, GError **error)
{
    g_autofree char *title =
        g_strconcat("gputrace compare: ", json_text(comparison, "verdict"), NULL);
    return write_page(title, compare_script, comparison, path, error);
}

bool history_write_page(const cJSON *history, const char *path, GError **error)
{
    return write_page("gputrace history", history_script, history, path, error);
}
