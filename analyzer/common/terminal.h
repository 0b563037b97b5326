/* What depends on writing to a terminal: colour, wrapping and progress. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_YELLOW, STYLE_GREEN };

/* The escape that starts a style; empty unless `out` is a terminal and NO_COLOR is unset. */
const char *style(FILE *out, enum style which);
int terminal_width(FILE *out);
/* A blank line and a bold title. */
void print_heading(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Prints `lead` and a line; on a terminal it wraps between words, indented to the lead's width. */
void print_wrapped(FILE *out, const char *lead, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Shows "what… 42%" on a terminal's stderr, once the program has worked for a second. Cheap enough
 * for every thousand items. Call progress_clear before any other output. Both do nothing off the
 * main thread. */
void progress_show(const char *what, double done, double total);
void progress_clear(void);
/* Hides all other progress, such as the reader's, until it is called with nullptr. */
void progress_reserve(const char *what);
