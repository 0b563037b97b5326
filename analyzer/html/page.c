#include "analyzer/html/page.h"

#include <libdeflate.h>
#include <string.h>

static const char shell_html[] = {
#embed "analyzer/html/shell/shell.html" suffix(, )
    0};
static const char shell_css[] = {
#embed "analyzer/html/shell/shell.css" suffix(, )
    0};
static const char shell_js[] = {
#embed "analyzer/html/shell/shell.js" suffix(, )
#embed "analyzer/html/shell/format.js" suffix(, )
#embed "analyzer/html/shell/table.js" suffix(, )
#embed "analyzer/html/shell/chart.js" suffix(, )
    0};
static const char dygraphs_js[] = {
#embed "/usr/share/javascript/dygraphs/dygraph.min.js" suffix(, )
    0};
static const char dygraphs_licence[] = {
#embed "/usr/share/doc/libjs-dygraphs/copyright" suffix(, )
    0};

enum { GZIP_LEVEL = 3 };

/* Gzip makes a large model fit, and base64 leaves no text for the HTML parser to act on. */
static char *pack(const cJSON *data)
{
    char *json = cJSON_PrintUnformatted(data);
    struct libdeflate_compressor *gzip = libdeflate_alloc_compressor(GZIP_LEVEL);
    if (!json || !gzip)
        g_error("out of memory");
    size_t length = strlen(json), room = libdeflate_gzip_compress_bound(gzip, length);
    g_autofree guchar *packed = g_malloc(room);
    size_t size = libdeflate_gzip_compress(gzip, json, length, packed, room);
    libdeflate_free_compressor(gzip);
    cJSON_free(json);
    return g_base64_encode(packed, size);
}

static char *policy_hash(const char *text)
{
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

static char *join_scripts(const char *page_js)
{
    /* A browser's debugger would try to fetch the source map that dygraphs names. */
    const char *map = strstr(dygraphs_js, "//# sourceMappingURL");
    GString *all = g_string_new_len(dygraphs_js, map ? map - dygraphs_js : -1);
    g_string_append_printf(all, "\n(() => {\n'use strict';\n%s%s})();\n", shell_js, page_js);
    return g_string_free(all, FALSE);
}

struct slot {
    const char *mark, *text;
};

/* The slots are in the template's order. What fills one is never searched for the next. */
static GString *fill(const char *template, const struct slot *slots, size_t count)
{
    GString *html = g_string_new(nullptr);
    for (size_t i = 0; i < count; i++) {
        const char *mark = strstr(template, slots[i].mark);
        g_string_append_len(html, template, mark - template);
        g_string_append(html, slots[i].text);
        template = mark + strlen(slots[i].mark);
    }
    return g_string_append(html, template);
}

GString *page_render(const struct page *page)
{
    g_autofree char *valid_title = g_utf8_make_valid(page->title, -1);
    g_autofree char *title = g_markup_escape_text(valid_title, -1);
    g_autofree char *style = g_strconcat(shell_css, page->style, nullptr);
    g_autofree char *script = join_scripts(page->script);
    g_autofree char *style_hash = policy_hash(style);
    g_autofree char *script_hash = policy_hash(script);
    g_autofree char *data = pack(page->data);
    const struct slot slots[] = {
        {"{{style_hash}}", style_hash},
        {"{{script_hash}}", script_hash},
        {"{{title}}", title},
        {"{{style}}", style},
        {"{{data}}", data},
        {"{{licence}}", dygraphs_licence},
        {"{{script}}", script},
    };
    return fill(shell_html, slots, G_N_ELEMENTS(slots));
}
