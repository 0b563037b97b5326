/* Prints the worst hitches with their breakdowns and evidence. */
#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/report.h"

enum { MOST_PRINTED = 10, MOST_PRINTED_OF_STARTUP = 3, MOST_EVIDENCE = 3, MOST_CALLERS = 4 };

static void print_breakdown(const cJSON *hitch, FILE *out)
{
    g_autoptr(GString) parts = g_string_new("");
    JSON_EACH (part, json_get(hitch, "breakdown"))
        if (json_number(part, "grew_ms") >= 0.02 * json_number(hitch, "ms"))
            g_string_append_printf(parts, "%s%s +%s", parts->len ? ", " : "", part->string,
                                   format_ms(json_number(part, "grew_ms")).text);
    if (parts->len)
        print_wrapped(out, "      ", "%s", parts->str);
}

/* False if no frame has a name. */
static bool print_stack(const cJSON *stack, FILE *out)
{
    g_autoptr(GString) line = g_string_new("");
    int count = 0;
    JSON_EACH (frame, stack) {
        const char *function = json_string(frame, "function"), *file = json_string(frame, "file");
        if (!function || g_str_has_prefix(json_text(frame, "module"), "libc.so") ||
            ++count > MOST_CALLERS)
            continue;
        g_string_append_printf(line, "%s %s", count == 1 ? "in" : " <", function);
        if (file)
            g_string_append_printf(line, " (%s:%.0f)",
                                   strrchr(file, '/') ? strrchr(file, '/') + 1 : file,
                                   json_number(frame, "line"));
        if (g_str_equal(function, "main"))
            break;
    }
    if (count)
        print_wrapped(out, "        ", "%s%s%s", style(out, STYLE_DIM), line->str,
                      style(out, STYLE_PLAIN));
    return count;
}

static void print_evidence(const cJSON *hitch, FILE *out)
{
    int count = 0;
    bool has_stack = false;
    JSON_EACH (clue, json_get(hitch, "evidence")) {
        if (++count > MOST_EVIDENCE)
            break;
        bool timed = !isnan(json_number(clue, "ms"));
        print_wrapped(out, "      ", "%s%s%s%s%s%s%s%s", style(out, STYLE_DIM),
                      json_get(clue, "at_least") ? "at least " : "",
                      timed ? format_ms(json_number(clue, "ms")).text : "", timed ? ": " : "",
                      json_text(clue, "text"), json_string(clue, "call_site") ? ", from " : "",
                      json_text(clue, "call_site"), style(out, STYLE_PLAIN));
        if (!has_stack && json_string(cJSON_GetArrayItem(json_get(clue, "stack"), 0), "function"))
            has_stack = print_stack(json_get(clue, "stack"), out);
    }
}

static void print_hitch(const cJSON *hitch, bool several_windows, FILE *out)
{
    double frame = json_number(hitch, "frame"), frames = json_number(hitch, "frames");
    const char *scene = json_text(hitch, "scene");
    fprintf(out, frames > 1 ? "  Frames %.0f to %.0f" : "  Frame %.0f", frame, frame + frames - 1);
    if (several_windows)
        fprintf(out, " of window %.0f", json_number(hitch, "window"));
    double tenths = fmax(floor(json_number(hitch, "time_ms") / 100), 0);
    fprintf(out, " at %.0f:%04.1f", floor(tenths / 600), fmod(tenths, 600) / 10);
    if (!g_str_equal(scene, SCENE_UNTAGGED) && !g_str_equal(scene, SCENE_STARTUP))
        fprintf(out, " in '%s'", scene);
    fprintf(out, ": %s%s, %s%s\n", style(out, STYLE_BOLD), format_ms(json_number(hitch, "ms")).text,
            json_text(hitch, "cause"), style(out, STYLE_PLAIN));
    print_breakdown(hitch, out);
    print_evidence(hitch, out);
}

static void print_list(const cJSON *report, const char *key, const char *title, int most, FILE *out)
{
    int count = 0;
    JSON_EACH (hitch, json_get(report, key)) {
        if (json_get(hitch, "echo") || ++count > most)
            continue;
        if (count == 1)
            print_heading(out, "%s", title);
        print_hitch(hitch, cJSON_GetArraySize(json_get(report, "windows")) > 1, out);
    }
    if (count > most)
        fprintf(out, "  and %s more, in --json and --html\n", format_number(count - most, 0).text);
}

static void print(const cJSON *report, FILE *out)
{
    print_list(report, "hitches", "Hitches, worst first", MOST_PRINTED, out);
    print_list(report, "startup_hitches", "Hitches during startup", MOST_PRINTED_OF_STARTUP, out);
}

SECTION(.order = 41, .print = print)
