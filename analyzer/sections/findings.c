/* Prints what the finders added. */
#include "analyzer/common/terminal.h"
#include "analyzer/report.h"

enum { MOST_PRINTED = 12 };

static void print(const cJSON *report, FILE *out)
{
    static const enum style colours[] = {STYLE_DIM, STYLE_YELLOW, STYLE_RED, STYLE_RED};
    const cJSON *findings = json_get(report, "findings");
    int place = 0, left_out = 0;
    JSON_EACH (finding, findings) {
        /* How the run ended is never left out. */
        if (++place > MOST_PRINTED && !g_str_equal(json_text(finding, "id"), "died") &&
            json_number(finding, "level") < SEVERITY_CRITICAL) {
            left_out++;
            continue;
        }
        g_autofree char *lead =
            g_strdup_printf("%s%4d.%s ", style(out, colours[(int)json_number(finding, "level")]),
                            place, style(out, STYLE_PLAIN));
        fputs(place == 1 ? "\n" : "", out);
        print_wrapped(out, lead, "%s", json_text(finding, "text"));
        if (json_string(finding, "advice"))
            print_wrapped(out, "      ", "%s%s%s", style(out, STYLE_DIM),
                          json_text(finding, "advice"), style(out, STYLE_PLAIN));
    }
    if (left_out)
        fprintf(out, "      and %d more, in --json and --html\n", left_out);
}

SECTION(.order = 20, .print = print, .in_summary = true)
