/*
 * The shell of every HTML page: one file that works offline, with the shared style, dygraphs and
 * the helpers of analyzer/html/shell/. A page brings its scripts and its data, and draws itself
 * with `whenLoaded(data => ...)`. Its policy lets it run only those scripts and fetch nothing.
 */
#pragma once

#include <cJSON.h>
#include <glib.h>

/* Defines the string `name` as a file's text. The path is from the repository's root. */
#define EMBED(name, path)                                                       \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n" \
            ".popsection");                                                     \
    extern const char name[] __attribute__((visibility("hidden")))

struct page {
    const char *title;          /* any text */
    const char *style;          /* CSS beyond the shell's, or NULL */
    const char *const *scripts; /* run in order; ends with NULL */
    const cJSON *data;          /* may hold any text */
};

/* The whole file. The caller frees it. */
GString *page_render(const struct page *page);
