/*
 * The shell of every HTML page: one file that works offline, with the shared style, dygraphs and
 * the helpers of analyzer/html/shell/. A page brings its script and its data, and draws itself
 * with `whenLoaded(data => ...)`. Its policy lets it run only that script and fetch nothing.
 */
#pragma once

#include <cJSON.h>
#include <glib.h>

struct page {
    const char *title; /* any text */
    const char *style; /* CSS beyond the shell's, or nullptr */
    const char *script;
    const cJSON *data; /* may hold any text */
};

/* The whole file. The caller frees it. */
GString *page_render(const struct page *page);
