/* Aligned text tables. Cells fill row by row, and must already be clean text. */
#pragma once

#include <glib.h>
#include <stdio.h>

struct table;

/* Titles between bars; one that starts with '>' aligns its column right: "Scene|>Frames". */
struct table *table_create(const char *titles);
void table_cell(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void table_number(struct table *table, double value, int decimals); /* "-" for NAN */
/* Prints it indented, and destroys it. Long cells are cut short, except in the last column. */
void table_print(struct table *table, FILE *out);
