/* Shader work that failed, came too late, or need not have been done. */
#include "analyzer/common/text.h"
#include "analyzer/report.h"
#include "analyzer/shaders/ledger.h"
#include "analyzer/shaders/names.h"

/* Less than the first is not worth a line; the second is a frame at 60 FPS. */
static constexpr double NOTABLE_MS = 2.0;
static constexpr double COSTLY_MS = 16.0;
enum { EXPLOSION_VARIANTS = 32, MOST_EXPLOSIONS = 3, NAMED_KEYWORDS = 3 };

/* Some builds, and the costliest of them. */
struct waste {
    double count, us, worst_us;
    const void *worst;
};

static void waste_add(struct waste *waste, const void *item, double us)
{
    if (!waste->count++ || us > waste->worst_us) {
        waste->worst = item;
        waste->worst_us = us;
    }
    waste->us += us;
}

static struct finding finding_for(const char *id, double ms, const char *advice)
{
    return (struct finding){id, ms >= COSTLY_MS ? SEVERITY_WARNING : SEVERITY_NOTE, ms, advice};
}

static void find_failures(cJSON *report, const cJSON *shaders)
{
    const cJSON *first = cJSON_GetArrayItem(json_get(shaders, "failures"), 0);
    if (!first)
        return;
    double failed = json_number(shaders, "failed");
    const char *log = json_text(first, "log");
    report_add_finding(report,
                       (struct finding){"shader_failed", SEVERITY_WARNING, 0,
                                        "The shader section has the driver's logs."},
                       "%s failed%s the %s of %s%s%.*s.", format_count(failed, "shader build").text,
                       failed > 1 ? ", first" : ":", json_text(first, "step"),
                       json_text(first, "name"), *log ? ": " : "", (int)strcspn(log, "\n"), log);
}

static void find_repeats(cJSON *report, const struct ledger *ledger)
{
    struct waste waste = {};
    double links = 0;
    for (size_t i = 0; i < ledger->requests->len; i++) {
        const struct request *request = ledger->requests->pdata[i];
        if (!request->repeat)
            continue;
        waste_add(&waste, request, request_total(request));
        links += request->step->step == BUILD_LINK;
    }
    if (waste.us / 1e3 < NOTABLE_MS)
        return;
    cJSON *entry = report_add_finding(
        report,
        finding_for("shader_recompiled", waste.us / 1e3,
                    "Keep shaders and programs in a table by their source, and build each once."),
        "The same source was built again in %s and %s, for %s; the slowest was %s.",
        format_count(waste.count - links, "compile").text, format_count(links, "link").text,
        format_ms(waste.us / 1e3).text, request_title(ledger, waste.worst));
    json_add_number(entry, "compiles", waste.count - links);
    json_add_number(entry, "links", links);
}

static void add_programs(cJSON *report, const struct ledger *ledger, const struct waste *waste,
                         struct finding finding, const char *deed)
{
    cJSON *entry = report_add_finding(
        report, finding, "%s %s, for %s: %s%s.", format_count(waste->count, "program").text, deed,
        format_ms(waste->us / 1e3).text, waste->count > 1 ? "among them " : "",
        variant_title(ledger->catalog, waste->worst));
    json_add_number(entry, "programs", waste->count);
}

static struct waste programs_that(const struct ledger *ledger, bool match(const struct account *))
{
    struct waste waste = {};
    for (size_t i = 0; i < ledger->accounts->len; i++) {
        const struct account *account = ledger->accounts->pdata[i];
        if (match(account))
            waste_add(&waste, account->variant, costs_total(&account->costs));
    }
    return waste;
}

static bool has_twin(const struct account *account)
{
    return account->variant->twin;
}

static bool is_unused(const struct account *account)
{
    return account->first && !account->uses && !account->latest->failure;
}

static void find_twins(cJSON *report, const struct ledger *ledger)
{
    struct waste waste = programs_that(ledger, has_twin);
    if (waste.count)
        add_programs(report, ledger, &waste,
                     finding_for("shader_keyword_order", waste.us / 1e3,
                                 "Sort the keywords before writing the #define lines."),
                     "repeated another with only the order of the keywords changed");
}

static void find_unused(cJSON *report, const struct ledger *ledger)
{
    struct waste waste = programs_that(ledger, is_unused);
    if (waste.us / 1e3 >= NOTABLE_MS)
        add_programs(report, ledger, &waste,
                     finding_for("shader_unused", waste.us / 1e3,
                                 "Unless other content needs them, stop building them."),
                     "linked and never used in this run");
}

static void add_explosion(cJSON *report, const cJSON *family)
{
    g_autoptr(GString) keywords = g_string_new("");
    int count = 0;
    JSON_EACH (keyword, json_get(family, "keywords"))
        if (count++ <= NAMED_KEYWORDS)
            g_string_append_printf(keywords, "%s%s", count > 1 ? ", " : ", which differ in ",
                                   count > NAMED_KEYWORDS ? "…" : json_text(keyword, "keyword"));
    double ms = json_number(family, "total_ms");
    cJSON *entry = report_add_finding(
        report,
        finding_for("shader_variant_explosion", ms,
                    "Turn cheap keywords into uniforms, or build only the variants in use."),
        "'%s' has %s variants%s; %s of them were used, and together they cost %s.",
        json_text(family, "name"), format_number(json_number(family, "variants"), 0).text,
        keywords->str, format_number(json_number(family, "used"), 0).text, format_ms(ms).text);
    json_add_number(entry, "family", json_number(family, "id"));
}

static void find_explosions(cJSON *report, const cJSON *shaders)
{
    int count = 0;
    JSON_EACH (family, json_get(shaders, "families"))
        if (json_number(family, "variants") >= EXPLOSION_VARIANTS && count++ < MOST_EXPLOSIONS)
            add_explosion(report, family);
}

static char *late_steps(const cJSON *late)
{
    static const char *const steps[][2] = {{"compiled", "compile"},
                                           {"linked", "link"},
                                           {"first_uses", "first use"},
                                           {"rebuilds", "rebuild"}};
    GString *list = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (json_number(late, steps[i][0]))
            g_string_append_printf(list, "%s%s", list->len ? ", " : ": ",
                                   format_count(json_number(late, steps[i][0]), steps[i][1]).text);
    return g_string_free(list, false);
}

static void find_late_work(cJSON *report, const cJSON *shaders)
{
    double ms = json_number(shaders, "after_startup.blocking_ms");
    if (ms < NOTABLE_MS)
        return;
    const cJSON *worst = nullptr;
    JSON_EACH (list, json_get(shaders, "warmup"))
        if (!worst || json_number(list, "ms") > json_number(worst, "ms"))
            worst = list;
    const char *scene = worst ? json_text(worst, "scene") : SCENE_UNTAGGED;
    g_autofree char *where = g_str_equal(scene, SCENE_UNTAGGED)
                                 ? g_strdup("")
                                 : g_strdup_printf("; scene '%s' has the most to warm up", scene);
    g_autofree char *steps = late_steps(json_get(shaders, "after_startup"));
    report_add_finding(
        report,
        finding_for("shader_during_play", ms,
                    worst ? "`gputrace warm --list` gives each scene's programs to prepare while "
                            "loading; `gputrace warm` fills the driver's cache instead."
                          : "Build them while loading, or on a loader thread."),
        "Shaders held up frames for %s after startup%s%s.", format_ms(ms).text, steps, where);
}

static void find(struct run *run, cJSON *report)
{
    const struct ledger *ledger = ledger_of(run);
    const cJSON *shaders = json_get(report, "shaders");
    find_failures(report, shaders);
    find_repeats(report, ledger);
    find_twins(report, ledger);
    find_explosions(report, shaders);
    find_late_work(report, shaders);
    /* Part of a run cannot show that a program was never used. */
    if (!run->snapshot && !run->lost_records && !run->trace.damage.missing_chunks &&
        !run->trace.live)
        find_unused(report, ledger);
}

FINDER(find)
