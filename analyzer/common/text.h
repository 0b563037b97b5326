/* Text for people: made safe, with numbers in readable units. */
#pragma once

#include "format/bytes.h"

#include <glib.h>

/* Valid UTF-8 that cannot steer a terminal: stray bytes and controls are spelt out, as \x1b.
 * clean_lines keeps newlines and tabs. The caller frees the result. */
char *clean_line(struct text text);
char *clean_lines(struct text text);
/* Terminal columns, not counting colour escapes. */
int text_width(const char *text);

/* Returned by value, for use within one expression: printf("%s", format_ms(x).text). */
struct short_text {
    char text[64];
};

/* Each gives "-" for NAN. */
struct short_text format_number(double value, int decimals);    /* 12,345.6 */
struct short_text format_ms(double ms);                         /* 0.42 ms, 83 ms, 1.9 s, 12 min */
struct short_text format_bytes(double bytes);                   /* 64 MiB */
struct short_text format_count(double count, const char *noun); /* 1 hitch, 1,200 hitches */

/* The name that takes the fewest edits to reach; nullptr if there are none. */
const char *nearest_name(const char *wrong, const char *const *names, size_t count);
