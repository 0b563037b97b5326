/* Adds to each pass the fragments that the option `fragments` counted. */
#include "analyzer/common/table.h"
#include "analyzer/common/terminal.h"
#include "analyzer/report.h"

enum { MOST_PRINTED = 24 };

struct counted_pass {
    int64_t window, id; /* the key */
    int64_t last_frame;
    double frames, fragments, uncounted_draws;
    bool was_counted;
};

struct counter {
    struct run *run;
    GHashTable *passes;
};

static guint hash_pass(const void *key)
{
    const struct counted_pass *pass = key;
    return g_int64_hash(&pass->id) + 31 * g_int64_hash(&pass->window);
}

static gboolean same_pass(const void *a, const void *b)
{
    const struct counted_pass *left = a, *right = b;
    return left->window == right->window && left->id == right->id;
}

static void take(void *user, enum record_type, const union record *record)
{
    struct counter *counter = user;
    const struct record_fragments *row = &record->fragments;
    const struct window *window = run_window(counter->run, row->window);
    if (!window || !window_frame(window, row->frame))
        return;
    struct counted_pass key = {row->window, row->pass, .last_frame = -1};
    struct counted_pass *pass = g_hash_table_lookup(counter->passes, &key);
    if (!pass && !DEFINITION(&counter->run->trace, pass_info, row->pass))
        return;
    if (!pass)
        g_hash_table_add(counter->passes, pass = g_memdup2(&key, sizeof key));
    pass->frames += row->frame > pass->last_frame;
    pass->last_frame = MAX(pass->last_frame, row->frame);
    pass->was_counted |= row->fragments >= 0;
    pass->fragments += measured_or_zero(row->fragments);
    pass->uncounted_draws += row->fragments < 0 ? measured_or_zero(row->draws) : 0;
}

static void build(struct run *run, cJSON *report)
{
    g_autoptr(GHashTable) passes = g_hash_table_new_full(hash_pass, same_pass, g_free, nullptr);
    trace_visit(&run->trace, RECORD_BIT(fragments), take, &(struct counter){run, passes});
    JSON_EACH (entry, json_get(report, "passes")) {
        struct counted_pass key = {
            .window = (int64_t)fmin(json_number(entry, "window"), 1e18),
            .id = (int64_t)g_ascii_strtoull(json_text(entry, "id"), nullptr, 16)};
        const struct counted_pass *pass = g_hash_table_lookup(passes, &key);
        json_add_number(entry, "fragments",
                        pass && pass->was_counted ? pass->fragments / pass->frames : NAN);
        json_add_number(entry, "uncounted_draws",
                        pass ? pass->uncounted_draws / pass->frames : NAN);
    }
}

static void print(const cJSON *report, FILE *out)
{
    double window = json_number(report_main_window(report), "id");
    struct table *table = nullptr;
    int count = 0;
    JSON_EACH (pass, json_get(report, "passes")) {
        if (json_number(pass, "window") != window || isnan(json_number(pass, "uncounted_draws")) ||
            ++count > MOST_PRINTED)
            continue;
        if (!table)
            table = table_create("Pass|>Fragments|>For each pixel|>Draws not counted");
        double fragments = json_number(pass, "fragments");
        table_cell(table, "%s", json_text(pass, "name"));
        table_number(table, fragments, 0);
        table_number(table, fragments / (json_number(pass, "width") * json_number(pass, "height")),
                     2);
        table_number(table, json_number(pass, "uncounted_draws"), 1);
    }
    if (!table)
        return;
    print_heading(out, "Fragments, as means over the frames that have the pass");
    table_print(table, out);
    if (count > MOST_PRINTED)
        fprintf(out, "  and %d more, in --json\n", count - MOST_PRINTED);
}

SECTION(.order = 75, .build = build, .print = print)
