#include "analyzer/causes/explain.h"

#include "analyzer/causes/growth.h"
#include "analyzer/causes/judge.h"
#include "analyzer/common/text.h"
#include "analyzer/run/symbols.h"
#include "analyzer/shaders/names.h"

enum {
    MOST_CLUES = 5,
    MOST_MARKS = 2,
    MOST_TALLIES = 256,
    SLOW_US = 1000,
    MANY_FAULTS = 1000,
    NOTABLE_KB = 8192
};
static constexpr double LEAST_SHARE = 0.05;

GPtrArray *hitch_clues(struct run *run, const struct hitch *hitch)
{
    GPtrArray *found = g_ptr_array_new();
    const GArray *all = run->causes->clues;
    struct clues clues = clues_in(all, hitch->window, (struct span){hitch->first, hitch->count});
    const struct clue *lock = nullptr;

    for (const struct clue *clue = clues.first; clue < clues.end; clue++) {
        if (clue->thread != hitch->window->frames[hitch->first].thread)
            continue;
        g_ptr_array_add(found, (void *)clue);
        if (clue_is_wait_outside_gl(clue) && (!lock || clue->us > lock->us))
            lock = clue;
    }
    for (const struct clue *clue = clues_with_earlier(all, clues).first; lock && clue < clues.end;
         clue++)
        if (time_waiting_for(lock, clue) > 0)
            g_ptr_array_add(found, (void *)clue);
    return found;
}

/* The hitch's frames together, beside as many usual ones. */
struct comparison {
    struct usage now, usual;
};

static struct comparison hitch_compare(struct run *run, const struct hitch *hitch)
{
    struct span frames = {hitch->first, hitch->count};
    struct setting setting;
    setting_init(&setting, run, hitch->window, frames);
    struct comparison both = {.usual = usage_usual(&setting, frames)};
    for (size_t i = 0; i < frames.count; i++) {
        struct usage usage = usage_of(&setting, frames.first + i);
        for (int meter = 0; meter < METERS; meter++)
            both.now.of[meter] += usage.of[meter];
    }
    for (int meter = 0; meter < METERS; meter++)
        both.usual.of[meter] *= (double)frames.count;
    setting_finish(&setting);
    return both;
}

int64_t clue_stack(const struct clue *clue)
{
    return clue->type == RECORD_build       ? clue->build.stack
           : clue->type == RECORD_slow_call ? clue->call.stack
                                            : 0;
}

const char *describe_object(struct run *run, const struct clue *clue)
{
    const struct record_slow_call *call = &clue->call;
    g_autoptr(GString) text = g_string_new(clue->meter == TIME_TEXTURE  ? "texture"
                                           : clue->meter == TIME_BUFFER ? "buffer"
                                           : call->width > 0            ? "pixels"
                                                                        : "data");
    if (call->label.size)
        g_string_append_printf(text, " '%s'", trace_text(&run->trace, call->label));
    else if (call->object > 0)
        g_string_append_printf(text, " %" G_GINT64_FORMAT, call->object);
    if (call->bytes > 0 && call->width > 0 && call->height > 0)
        g_string_append_printf(text, " (%.0f×%.0f, %s)", (double)call->width, (double)call->height,
                               format_bytes((double)call->bytes).text);
    else if (call->bytes > 0)
        g_string_append_printf(text, " (%s)", format_bytes((double)call->bytes).text);
    return trace_printf(&run->trace, "%s", text->str);
}

const char *describe_wait(struct run *run, const struct clue *clue)
{
    const struct trace *trace = &run->trace;
    const struct record_wait *wait = &clue->wait;
    const char *call = wait->syscall.size ? trace_text(trace, wait->syscall) : "the kernel";
    if (wait->kind == WAIT_LOCK && wait->busy_name.size &&
        (double)wait->busy_cpu_us > clue->us / 10)
        return trace_printf(trace, "waiting on a lock while thread '%s' was busy",
                            trace_text(trace, wait->busy_name));
    if (wait->kind == WAIT_LOCK)
        return "waiting on a lock while no other thread was busy";
    if (wait->file.size)
        return trace_printf(trace, "blocked in %s on %s", call, trace_text(trace, wait->file));
    return trace_printf(trace, "%s in %s", wait->kind == WAIT_SLEEP ? "asleep" : "blocked", call);
}

static const char *describe_build(struct run *run, const struct record_build *build)
{
    const char *call = trace_text(&run->trace, build->call);
    if (DEFINITION(&run->trace, source, build->hash))
        return call;
    const char *step = build->step == BUILD_FIRST_USE   ? "first use of"
                       : build->step == BUILD_NEW_STATE ? "new state for"
                                                        : "for";
    return trace_printf(&run->trace, "%s, %s program %s", call, step,
                        program_title(run, build->hash));
}

static const char *describe(struct run *run, const struct clue *clue)
{
    if (clue->type == RECORD_wait)
        return describe_wait(run, clue);
    if (clue->type == RECORD_build)
        return describe_build(run, &clue->build);
    const char *call = trace_text(&run->trace, clue->call.call);
    if (clue->call.call_class == CLASS_QUEUE)
        return trace_printf(&run->trace, "the driver's thread catching up, before %s", call);
    if (clue->meter == TIME_DRAW && clue->call.program > 0)
        return trace_printf(&run->trace, "%s with program %s", call,
                            program_title(run, clue->call.program));
    if (clue->call.bytes > 0 || clue->call.object > 0)
        return trace_printf(&run->trace, "%s of %s", call, describe_object(run, clue));
    return call;
}

static cJSON *add_entry(cJSON *list, struct run *run, double us, int64_t stack)
{
    cJSON *entry = json_add_object(list, nullptr);
    json_add_ms(entry, "ms", us);
    json_add_string(entry, "call_site", stack_call_site(run, stack));
    stack_add_json(entry, "stack", run, stack);
    return entry;
}

/* Calls of one function from one place count as one clue. */
struct tally {
    const struct clue *longest;
    double us, calls;
};

static bool are_alike(const struct clue *a, const struct clue *b)
{
    if (a->type != b->type || a->meter != b->meter || a->thread != b->thread)
        return false;
    if (a->type == RECORD_wait)
        return a->wait.kind == b->wait.kind && g_str_equal(a->wait.file.data, b->wait.file.data) &&
               g_str_equal(a->wait.syscall.data, b->wait.syscall.data);
    if (a->type == RECORD_slow_call && a->call.program != b->call.program)
        return false;
    return clue_stack(a) == clue_stack(b) &&
           g_str_equal(a->type == RECORD_build ? a->build.call.data : a->call.call.data,
                       b->type == RECORD_build ? b->build.call.data : b->call.call.data);
}

static int by_time_taken(const void *a, const void *b)
{
    double left = ((const struct tally *)a)->us, right = ((const struct tally *)b)->us;
    return (left < right) - (left > right);
}

static GArray *tally_clues(const GPtrArray *clues)
{
    GArray *tallies = g_array_new(false, true, sizeof(struct tally));
    for (size_t i = 0; i < clues->len; i++) {
        const struct clue *clue = clues->pdata[i];
        /* Thousands of quick builds must not take the place of the one slow call. */
        if (tallies->len >= MOST_TALLIES / 2 && clue->us < SLOW_US)
            continue;
        if (clue->type == RECORD_wait &&
            (!clue_is_wait_outside_gl(clue) || clue->wait.kind == WAIT_RUNNING))
            continue;
        size_t at = 0;
        while (at < tallies->len &&
               !are_alike(g_array_index(tallies, struct tally, at).longest, clue))
            at++;
        if (at == MOST_TALLIES)
            continue;
        g_array_set_size(tallies, MAX(tallies->len, at + 1));
        struct tally *tally = &g_array_index(tallies, struct tally, at);
        if (!tally->longest || clue->us > tally->longest->us)
            tally->longest = clue;
        tally->us += clue->us;
        tally->calls++;
    }
    g_array_sort(tallies, by_time_taken);
    return tallies;
}

/* A call that is slow in every frame explains nothing. */
static bool is_routine(struct run *run, const struct hitch *hitch, const struct tally *tally)
{
    size_t frames = MIN(hitch->first, LEAD_FRAMES);
    double least_us = frames == LEAD_FRAMES ? INFINITY : 0;
    for (size_t i = hitch->first - frames; i < hitch->first; i++) {
        struct clues clues = clues_in(run->causes->clues, hitch->window, (struct span){i, 1});
        double us = 0;
        for (const struct clue *clue = clues.first; clue < clues.end; clue++)
            us += are_alike(clue, tally->longest) ? clue->us : 0;
        least_us = fmin(least_us, us);
    }
    return tally->us < 2 * least_us * (double)hitch->count;
}

static void add_tally(cJSON *list, struct run *run, const struct hitch *hitch,
                      const struct tally *tally)
{
    const struct clue *clue = tally->longest;
    g_autoptr(GString) text = g_string_new(describe(run, clue));
    if (clue->meter == TIME_DRAW && clue->off_cpu_us > clue->us / 2)
        g_string_append(text, ", mostly waiting");
    if (tally->calls > 1 && clue->type != RECORD_wait)
        g_string_append_printf(text, ", and %s like it",
                               format_count(tally->calls - 1, "call").text);
    if (clue->thread != hitch->window->frames[hitch->first].thread) {
        const char *name = run_thread_name(run, clue->thread);
        g_string_append_printf(text, ", on thread '%s'", name ? name : "?");
    }
    cJSON *entry = add_entry(list, run, tally->us, clue_stack(clue));
    json_add_string(entry, "text", text->str);
    /* A thread is watched only once its frame is overdue. */
    if (clue->type == RECORD_wait)
        cJSON_AddTrueToObject(entry, "at_least");
}

static void add_clues(cJSON *list, struct run *run, const struct hitch *hitch)
{
    g_autoptr(GPtrArray) clues = hitch_clues(run, hitch);
    g_autoptr(GArray) tallies = tally_clues(clues);
    for (size_t i = 0, shown = 0; i < tallies->len && shown < MOST_CLUES; i++) {
        const struct tally *tally = &g_array_index(tallies, struct tally, i);
        const struct clue *clue = tally->longest;
        /* On a threaded driver the origin of a stall returns at once. */
        bool is_origin =
            clue->meter == TIME_FIRST_USE && hitch->verdict.cause == CAUSE_SHADER_FIRST_USE;
        if ((tally->us < LEAST_SHARE * hitch->us && !is_origin) || is_routine(run, hitch, tally))
            continue;
        add_tally(list, run, hitch, tally);
        shown++;
    }
}

static struct short_text format_us(double us)
{
    return format_ms(us / 1e3);
}

static struct short_text format_whole(double count)
{
    return format_number(count, 0);
}

static void add_counters(cJSON *list, struct run *run, const struct hitch *hitch)
{
    static const struct {
        enum meter meter;
        double least_growth;
        const char *name;
        struct short_text (*format)(double value);
    } counters[] = {
        {WORK_GPU_US, 4000, "GPU time", format_us},
        {WORK_DRAWS, 200, "draws", format_whole},
        {WORK_VERTICES, 100000, "vertices", format_whole},
        {WORK_TEXTURE_BYTES, 1 << 20, "texture data", format_bytes},
        {WORK_BUFFER_BYTES, 1 << 20, "buffer data", format_bytes},
        {WORK_SYNC_CALLS, 5, "readbacks, finishes and waits", format_whole},
        {MINOR_FAULTS, MANY_FAULTS, "page faults", format_whole},
        {MAJOR_FAULTS, 1, "page faults that read the disk", format_whole},
    };
    struct comparison both = hitch_compare(run, hitch);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        double now = both.now.of[counters[i].meter], usual = both.usual.of[counters[i].meter];
        if (now >= usual * 1.5 && now >= usual + counters[i].least_growth)
            json_add_printf(add_entry(list, run, NAN, 0), "text", "%s: %s, usually %s",
                            counters[i].name, counters[i].format(now).text,
                            counters[i].format(usual).text);
    }
}

static void add_memory_growth(cJSON *list, struct run *run, const struct hitch *hitch)
{
    if (!hitch->first)
        return;
    double before = run_memory_kb(run, hitch->window, hitch->first - 1);
    double after = run_memory_kb(run, hitch->window, hitch->first + hitch->count - 1);
    if (after - before >= NOTABLE_KB)
        json_add_printf(add_entry(list, run, NAN, 0), "text", "memory grew by %s",
                        format_bytes((after - before) * 1024).text);
}

static void add_marks(cJSON *list, struct run *run, const struct hitch *hitch)
{
    size_t count, shown = 0;
    const struct record_event *events = RECORDS(&run->trace, event, &count);
    const struct frame *first = &hitch->window->frames[hitch->first];
    for (size_t i = trace_index_at(&run->trace, RECORD_event, first->end_us - first->interval_us);
         i < count && events[i].time_us < first[hitch->count - 1].end_us && shown < MOST_MARKS; i++)
        if (events[i].kind == EVENT_MARK && ++shown)
            json_add_printf(add_entry(list, run, NAN, 0), "text", "the app's mark '%s'",
                            trace_text(&run->trace, events[i].text));
}

void evidence_add_json(cJSON *parent, struct run *run, const struct hitch *hitch,
                       const struct culprit *culprit)
{
    cJSON *list = json_add_array(parent, "evidence");
    if (culprit->pass_evidence)
        json_add_string(add_entry(list, run, NAN, 0), "text", culprit->pass_evidence);
    add_clues(list, run, hitch);
    add_marks(list, run, hitch);
    add_counters(list, run, hitch);
    add_memory_growth(list, run, hitch);
}
