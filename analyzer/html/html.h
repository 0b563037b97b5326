/* The report as one HTML page. */
#pragma once

#include "analyzer/report.h"

enum { HTML_MAX_BYTES = 5 * 1000 * 1000 };

/* `report` is that of `run`. Detail is thinned until the page fits, and the page says where. */
GString *html_render_report(struct run *run, const cJSON *report, size_t most_bytes);
/* The same, within HTML_MAX_BYTES. */
void html_write_report(struct run *run, const cJSON *report, FILE *out);
