#include "analyzer/causes/clues.h"

enum { EARLIER_CLUES = 64 };

struct period {
    double start_us, end_us;
};

struct gathering {
    struct run *run;
    GArray *periods; /* in order, and apart */
    GArray *clues;
};

/* For structs that begin with their start time. */
static int by_start(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static size_t count_starting_before(const GArray *array, double time_us)
{
    size_t low = 0, high = array->len, size = g_array_get_element_size((GArray *)array);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (by_start(array->data + middle * size, &time_us) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static GArray *periods_of_hitches(const struct run *run)
{
    GArray *periods = g_array_new(false, false, sizeof(struct period));
    for (size_t i = 0; i < run->hitch_count; i++) {
        const struct hitch *hitch = &run->hitches[i];
        const struct frame *first = &hitch->window->frames[hitch->first];
        struct period period = {frame_start_us(first - MIN(hitch->first, LEAD_FRAMES)),
                                (double)first[hitch->count - 1].end_us};
        g_array_append_val(periods, period);
    }
    g_array_sort(periods, by_start);
    struct period *all = (struct period *)periods->data;
    size_t kept = 0;
    for (size_t i = 0; i < periods->len; i++) {
        if (kept && all[i].start_us <= all[kept - 1].end_us)
            all[kept - 1].end_us = fmax(all[kept - 1].end_us, all[i].end_us);
        else
            all[kept++] = all[i];
    }
    return g_array_set_size(periods, kept);
}

static bool is_near_hitch(const GArray *periods, const struct clue *clue)
{
    size_t before = count_starting_before(periods, clue_end_us(clue) + 1);
    return before && g_array_index(periods, struct period, before - 1).end_us >= clue->start_us;
}

static enum meter meter_of_class(int64_t class)
{
    static const enum meter meters[] = {
        [CLASS_DRAW] = TIME_DRAW,           [CLASS_COMPILE] = TIME_COMPILE,
        [CLASS_FIRST_USE] = TIME_FIRST_USE, [CLASS_TEXTURE] = TIME_TEXTURE,
        [CLASS_BUFFER] = TIME_BUFFER,       [CLASS_SYNC] = TIME_SYNC,
        [CLASS_QUERY] = TIME_DEFERRED,      [CLASS_QUEUE] = TIME_DEFERRED,
    };
    return (uint64_t)class < G_N_ELEMENTS(meters) ? meters[class] : METERS;
}

static enum meter meter_of_step(int64_t step)
{
    if (step == BUILD_READY || step == BUILD_DISCARD)
        return METERS;
    return step == BUILD_FIRST_USE || step == BUILD_NEW_STATE ? TIME_FIRST_USE : TIME_COMPILE;
}

#define CLUE_OF(member, from, off_cpu, which)                                       \
    (struct clue)                                                                   \
    {                                                                               \
        measured_or_zero((from).time_us), measured_or_zero((from).duration_us),     \
            measured_or_zero(off_cpu), (from).thread, which, type, .member = (from) \
    }

static struct clue clue_of(enum record_type type, const union record *record)
{
    if (type == RECORD_slow_call)
        return CLUE_OF(call, record->slow_call, record->slow_call.off_cpu_us,
                       meter_of_class(record->slow_call.call_class));
    if (type == RECORD_build)
        return CLUE_OF(build, record->build, record->build.off_cpu_us,
                       meter_of_step(record->build.step));
    return CLUE_OF(wait, record->wait, 0, TIME_BLOCKED);
}

static void gather(void *user, enum record_type type, const union record *record)
{
    struct gathering *gathering = user;
    struct clue clue = clue_of(type, record);
    if (clue.meter == METERS || !is_near_hitch(gathering->periods, &clue))
        return;
    trace_keep_texts(&gathering->run->trace, type, &clue.call);
    g_array_append_val(gathering->clues, clue);
}

GArray *clues_gather(struct run *run)
{
    g_autoptr(GArray) periods = periods_of_hitches(run);
    struct gathering gathering = {run, periods,
                                  g_array_sized_new(false, false, sizeof(struct clue), 1)};
    if (periods->len)
        trace_visit(&run->trace, RECORD_BIT(slow_call) | RECORD_BIT(build) | RECORD_BIT(wait),
                    gather, &gathering);
    g_array_sort(gathering.clues, by_start);
    return gathering.clues;
}

struct clues clues_in(const GArray *all, const struct window *window, struct span frames)
{
    const struct clue *base = (struct clue *)all->data;
    const struct frame *first = &window->frames[frames.first];
    /* Not from the frame's own start, so that no clue belongs to two frames whatever a trace says.
     */
    double start = fmax(frame_start_us(first), frames.first ? (double)first[-1].end_us : 0);
    return (struct clues){base + count_starting_before(all, start),
                          base +
                              count_starting_before(all, (double)first[frames.count - 1].end_us)};
}

struct clues clues_with_earlier(const GArray *all, struct clues clues)
{
    clues.first -= MIN(clues.first - (struct clue *)all->data, EARLIER_CLUES);
    return clues;
}

enum cause clue_loading_cause(const struct clue *clue)
{
    static const enum cause causes[] = {[TIME_COMPILE] = CAUSE_SHADER_COMPILE,
                                        [TIME_FIRST_USE] = CAUSE_SHADER_FIRST_USE,
                                        [TIME_TEXTURE] = CAUSE_TEXTURE_UPLOAD,
                                        [TIME_BUFFER] = CAUSE_BUFFER_UPLOAD};
    return clue->meter < G_N_ELEMENTS(causes) ? causes[clue->meter] : CAUSE_UNKNOWN;
}

static bool waits_for_thread(const struct clue *clue, const char *name_part)
{
    return clue->type == RECORD_wait && clue->wait.kind == WAIT_LOCK &&
           strstr(clue->wait.busy_name.data, name_part);
}

bool clue_waits_for_rasterizer(const struct clue *clue)
{
    return waits_for_thread(clue, "llvmpipe-");
}

/* Mesa names its queues' threads APP:gl0 and APP:gdrv0. */
bool clue_waits_for_driver(const struct clue *clue)
{
    return waits_for_thread(clue, ":gl0") || waits_for_thread(clue, ":gdrv0");
}
