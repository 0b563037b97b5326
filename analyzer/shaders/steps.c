#include "analyzer/shaders/steps.h"

#include "analyzer/common/text.h"
#include "analyzer/run/symbols.h"

enum { MOST_SETTINGS = 160, EARLIER_USES_COMPARED = 16 };

struct state {
    size_t count;
    struct setting_text {
        struct text name, value;
    } settings[MOST_SETTINGS];
};

/* The frame that never ended is like the last one that did. */
static struct place place_after_last_frame(struct run *run, const struct record_build *step)
{
    struct place place = {.scene = run_scene_name(run, step->scene)};
    for (size_t i = 0; i < run->window_count && !place.holds_frame; i++) {
        const struct frame *last = &run->windows[i]->frames[run->windows[i]->frame_count - 1];
        place.after_startup |= !(last->flags & FRAME_STARTUP);
        place.holds_frame = last->thread == step->thread;
    }
    return place;
}

struct place place_of(struct run *run, const struct record_build *step)
{
    const struct window *window;
    const struct frame *frame = run_frame_at(run, step->time_us, step->thread, &window);
    if (!frame)
        return place_after_last_frame(run, step);
    /* Frame 0 holds the loading, even when it was too quick to count as startup. */
    return (struct place){window, frame, frame_scene(window, frame),
                          .after_startup = frame->number && !(frame->flags & FRAME_STARTUP),
                          .holds_frame = frame->thread == step->thread};
}

void place_add_json(cJSON *object, struct run *run, const struct record_build *step)
{
    struct place place = place_of(run, step);
    json_add_ms(object, "time_ms", measured(step->time_us));
    json_add_number(object, "window", place.frame ? (double)place.window->id : NAN);
    json_add_number(object, "frame", place.frame ? (double)place.frame->number : NAN);
    json_add_string(object, "scene", place.scene);
    json_add_number(object, "thread", measured(step->thread));
    json_add_string(object, "thread_name", run_thread_name(run, step->thread));
    json_add_string(object, "group", trace_text_or_null(&run->trace, step->group));
    json_add_string(object, "call_site", stack_call_site(run, step->stack));
}

void log_add_json(cJSON *object, const struct record_build *failure)
{
    g_autofree char *log = failure ? clean_lines(failure->detail) : nullptr;
    json_add_string(object, "log", log && *g_strchomp(log) ? log : nullptr);
}

void words_add_json(cJSON *object, const char *key, const GPtrArray *words)
{
    cJSON *array = json_add_array(object, key);
    for (size_t i = 0; i < words->len; i++)
        json_add_string(array, nullptr, ((struct word *)words->pdata[i])->text);
}

static void read_state(struct state *state, const struct record_build *use)
{
    state->count = 0;
    struct text rest = use->detail, line, name;
    while (state->count < MOST_SETTINGS && text_split(&rest, '\n', &line))
        if (text_split(&line, '=', &name))
            state->settings[state->count++] = (struct setting_text){name, line};
}

void state_add_json(cJSON *object, struct run *run, const struct record_build *use)
{
    struct state state;
    read_state(&state, use);
    for (size_t i = 0; i < state.count; i++)
        json_add_string(object, trace_text(&run->trace, state.settings[i].name),
                        trace_text(&run->trace, state.settings[i].value));
}

static bool same(struct text a, struct text b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

/* Two states mostly list the same names in the same order, so the search starts at `guess`. */
static const struct text *value_of(const struct state *state, struct text name, size_t guess)
{
    for (size_t i = 0; i < state->count; i++) {
        const struct setting_text *setting = &state->settings[(guess + i) % state->count];
        if (same(setting->name, name))
            return &setting->value;
    }
    return nullptr;
}

static void add_change(cJSON *array, const struct trace *trace, struct text name,
                       const struct text *before, const struct text *after)
{
    if (array)
        json_add_printf(array, nullptr, "%s: %s → %s", trace_text(trace, name),
                        before ? trace_text(trace, *before) : "none",
                        after ? trace_text(trace, *after) : "none");
}

/* With no array it only counts them. */
static size_t list_changes(cJSON *array, const struct trace *trace, const struct state *before,
                           const struct state *after)
{
    size_t count = 0;
    for (size_t i = 0; i < after->count; i++) {
        const struct setting_text *setting = &after->settings[i];
        const struct text *old = value_of(before, setting->name, i);
        if (old && same(*old, setting->value))
            continue;
        add_change(array, trace, setting->name, old, &setting->value);
        count++;
    }
    for (size_t i = 0; i < before->count; i++) {
        const struct setting_text *setting = &before->settings[i];
        if (value_of(after, setting->name, i))
            continue;
        add_change(array, trace, setting->name, &setting->value, nullptr);
        count++;
    }
    return count;
}

void state_changes_add_json(cJSON *array, struct run *run, const struct account *account,
                            size_t use)
{
    struct state before, after;
    read_state(&after, account->uses->pdata[use]);
    size_t likest = use, fewest = SIZE_MAX;
    for (size_t i = use; i-- && use - i <= EARLIER_USES_COMPARED;) {
        read_state(&before, account->uses->pdata[i]);
        size_t count = list_changes(nullptr, &run->trace, &before, &after);
        if (count && count < fewest) {
            fewest = count;
            likest = i;
        }
    }
    read_state(&before, account->uses->pdata[likest]);
    list_changes(array, &run->trace, &before, &after);
}
