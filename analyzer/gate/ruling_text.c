/* A ruling for people: on a terminal, and as Markdown. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/gate/ruling.h"

static bool is_shown(const cJSON *row, bool all)
{
    return all || cJSON_IsTrue(json_get(row, "notable"));
}

static const char *mark_of(const cJSON *finding)
{
    return (const char *const[]){"ok", "unsure", "FAIL"}[status_of(finding)];
}

static const char *colour_of(enum status status)
{
    return style(stdout, (const enum style[]){STYLE_GREEN, STYLE_YELLOW, STYLE_RED}[status]);
}

static void print_rows(const cJSON *ruling, const struct ruling_table *layout, bool all)
{
    int shown = 0, hidden = 0;
    JSON_EACH (row, json_get(ruling, "rows"))
        is_shown(row, all) ? shown++ : hidden++;
    if (!shown)
        return;
    struct table *table = table_create(layout->titles);
    JSON_EACH (row, json_get(ruling, "rows"))
        for (const char *const *key = layout->keys; is_shown(row, all) && *key; key++)
            table_cell(table, "%s", json_text(row, *key));
    putchar('\n');
    table_print(table, stdout);
    if (hidden)
        printf("  and %d more, with --all\n", hidden);
}

void ruling_print_text(const cJSON *ruling, const struct ruling_table *table, bool all)
{
    const char *plain = style(stdout, STYLE_PLAIN);
    fputs(colour_of(ruling_status(ruling)), stdout);
    print_wrapped(stdout, "", "%s%s", json_text(ruling, "summary"), plain);
    JSON_EACH (subject, json_get(ruling, "subjects"))
        print_wrapped(stdout, "  ", "%s", subject->valuestring);
    if (json_get(ruling, "findings")->child || json_get(ruling, "warnings")->child)
        putchar('\n');
    JSON_EACH (finding, json_get(ruling, "findings")) {
        g_autofree char *lead =
            g_strdup_printf("  %s%-7s%s ", colour_of(status_of(finding)), mark_of(finding), plain);
        print_wrapped(stdout, lead, "%s", json_text(finding, "text"));
    }
    JSON_EACH (warning, json_get(ruling, "warnings"))
        print_wrapped(stdout, "  warning ", "%s", warning->valuestring);
    print_rows(ruling, table, all);
}

/* Markup, and what GitHub makes into links, mentions and emoji, stays text. */
static void put_escaped(const char *text)
{
    for (const char *at = text; *at; at++) {
        bool joins_words = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        bool starts_link = (*at == ':' && at[1] != ' ' && !g_ascii_isdigit(at[1])) ||
                           (*at == '.' && at > text && at[-1] == 'w');
        if (strchr("<>&", *at))
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", stdout);
        else if (*at == '@' || *at == '#')
            printf("\\%c&#8203;", *at);
        else if (strchr("\\`*[]|~$!", *at) || (*at == '_' && !joins_words) || starts_link)
            printf("\\%c", *at);
        else
            putchar(*at);
    }
}

static void put_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    put_escaped(text);
    fputs(after, stdout);
}

static void put_table(const cJSON *ruling, const struct ruling_table *layout, bool all)
{
    g_auto(GStrv) titles = g_strsplit(layout->titles, "|", 0);
    for (char **title = titles; *title; title++)
        printf("| %s ", *title + (**title == '>'));
    puts("|");
    for (char **title = titles; *title; title++)
        fputs(**title == '>' ? "|--:" : "|---", stdout);
    puts("|");
    JSON_EACH (row, json_get(ruling, "rows")) {
        if (!is_shown(row, all))
            continue;
        for (const char *const *key = layout->keys; *key; key++)
            put_line("| ", json_text(row, *key), " ");
        puts("|");
    }
    putchar('\n');
}

void ruling_print_markdown(const cJSON *ruling, const struct ruling_table *table, bool all)
{
    printf("## gputrace %s: %s\n\n", table->name, json_text(ruling, "verdict"));
    put_line("", json_text(ruling, "summary"), "\n\n");
    JSON_EACH (finding, json_get(ruling, "findings")) {
        printf("- **%s**", mark_of(finding));
        put_line(" ", json_text(finding, "text"), "\n");
    }
    JSON_EACH (warning, json_get(ruling, "warnings"))
        put_line("- **warning** ", warning->valuestring, "\n");
    putchar('\n');
    put_table(ruling, table, all);
    JSON_EACH (subject, json_get(ruling, "subjects"))
        put_line("", subject->valuestring, "\n\n");
}
