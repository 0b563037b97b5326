#include "analyzer/html/frames.h"

#include "analyzer/export/put.h"

enum { CONTEXT_FRAMES = 30, LONGEST_HITCH_SHOWN = 120 };
enum { LINE_FRAME, LINE_CPU, LINE_GPU, LINE_COUNT };

/* A column is a JSON array written as text, since a cJSON item for each number would be slow. */
static void column_add(struct buffer *column, double value)
{
    put_text(column, column->size ? "," : "[");
    put_real(column, value, 0, "-1");
}

static void column_finish(struct buffer *column, cJSON *parent, const char *key)
{
    buffer_printf(column, "]");
    if (column->failed)
        g_error("out of memory");
    cJSON_AddRawToObject(parent, key, (const char *)column->data);
    buffer_finish(column);
}

static double line_us(const struct frame *frame, int line)
{
    if (line == LINE_FRAME)
        return (double)frame->active_us;
    return line == LINE_CPU ? frame->cpu_us : frame->gpu_us;
}

static void add_line(cJSON *entry, const struct window *window, size_t step, int line)
{
    struct buffer lows = {}, highs = {};
    for (size_t first = 0; first < window->frame_count; first += step) {
        double low = NAN, high = NAN;
        for (size_t i = first; i < MIN(first + step, window->frame_count); i++) {
            low = fmin(low, line_us(&window->frames[i], line));
            high = fmax(high, line_us(&window->frames[i], line));
        }
        if (step > 1)
            column_add(&lows, low);
        column_add(&highs, high);
    }
    if (step > 1)
        column_finish(&lows, entry, "low");
    column_finish(&highs, entry, "high");
}

static const struct frame *slowest_of(const struct frame *frames, size_t count)
{
    const struct frame *slowest = frames;
    for (size_t i = 1; i < count; i++)
        if (frames[i].active_us > slowest->active_us)
            slowest = &frames[i];
    return slowest;
}

/* Each point stands at its slowest frame. Numbers and times are differences, which pack well. */
static void add_places(cJSON *entry, const struct window *window, size_t step)
{
    struct buffer numbers = {}, ends = {}, scenes = {};
    g_autoptr(GHashTable) named = g_hash_table_new(nullptr, nullptr);
    cJSON *names = json_add_object(entry, "scenes");
    double number = 0, end_ms = 0;
    for (size_t first = 0; first < window->frame_count; first += step) {
        const struct frame *frame =
            slowest_of(window->frames + first, MIN(step, window->frame_count - first));
        column_add(&numbers, (double)frame->number - number);
        column_add(&ends, round((double)frame->end_us / 1e3) - end_ms);
        column_add(&scenes, frame->scene);
        number = (double)frame->number;
        end_ms = round((double)frame->end_us / 1e3);
        if (g_hash_table_add(named, window->scenes[frame->scene])) {
            g_autofree char *key = g_strdup_printf("%u", frame->scene);
            json_add_string(names, key, frame_scene(window, frame));
        }
    }
    column_finish(&numbers, entry, "frame");
    column_finish(&ends, entry, "end_ms");
    column_finish(&scenes, entry, "scene");
}

static void add_timeline(cJSON *entry, const struct window *window, size_t step)
{
    size_t last = window->frame_count - 1;
    json_add_number(entry, "window", (double)window->id);
    json_add_number(entry, "frames", (double)window->frame_count);
    json_add_number(entry, "step", (double)step);
    json_add_number(entry, "first_frame", (double)window->frames[0].number);
    json_add_number(entry, "settled_frame",
                    (double)window->frames[MIN(window->startup_frames, last)].number);
    json_add_number(entry, "last_frame", (double)window->frames[last].number);
    add_places(entry, window, step);
    cJSON *lines = json_add_array(entry, "lines");
    for (int line = 0; line < LINE_COUNT; line++)
        add_line(json_add_object(lines, nullptr), window, step, line);
}

void frames_add_timelines(cJSON *page, const struct run *run, size_t windows, size_t most_points)
{
    size_t frames = 0;
    for (size_t i = 0; i < windows; i++)
        frames += run->windows[i]->frame_count;
    /* A range takes about twice the room of a single frame. */
    size_t step = frames <= 2 * most_points ? 1 : frames / most_points + 1;
    cJSON *timelines = json_add_array(page, "timelines");
    for (size_t i = 0; i < windows; i++)
        add_timeline(json_add_object(timelines, nullptr), run->windows[i], step);
}

static const struct hitch *find_hitch(const struct run *run, const cJSON *entry)
{
    double id = json_number(entry, "window"), number = json_number(entry, "frame");
    if (!(fabs(id) < 0x1p63 && fabs(number) < 0x1p63))
        return nullptr;
    const struct window *window = run_window(run, (int64_t)id);
    const struct frame *frame = window ? window_frame(window, (int64_t)number) : nullptr;
    return frame ? run_hitch_at(run, window, frame - window->frames) : nullptr;
}

void frames_add_context(cJSON *entry, struct run *run)
{
    const struct hitch *hitch = find_hitch(run, entry);
    if (!hitch)
        return;
    const struct window *window = hitch->window;
    size_t first = hitch->first - MIN(hitch->first, CONTEXT_FRAMES);
    size_t end = hitch->first + MIN(hitch->count, LONGEST_HITCH_SHOWN) + CONTEXT_FRAMES;
    struct buffer numbers = {}, times = {}, gpu = {}, parts[CAUSE_COUNT] = {};
    double number = 0;
    for (size_t i = first; i < MIN(end, window->frame_count); i++) {
        const struct frame *frame = &window->frames[i];
        struct breakdown breakdown = causes_of_frame(run, window, i);
        column_add(&numbers, (double)frame->number - number);
        number = (double)frame->number;
        column_add(&times, (double)frame->active_us);
        column_add(&gpu, frame->gpu_us);
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            column_add(&parts[cause], breakdown.us[cause]);
    }
    cJSON *context = json_add_object(entry, "context"),
          *causes = json_add_object(context, "causes");
    column_finish(&numbers, context, "frame");
    column_finish(&times, context, "us");
    column_finish(&gpu, context, "gpu_us");
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        column_finish(&parts[cause], causes, cause_name(cause));
}
