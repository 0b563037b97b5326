#include "analyzer/common/terminal.h"
#include "analyzer/common/text.h"
#include "analyzer/live.h"
#include "analyzer/top/panel.h"
#include "analyzer/verb.h"

#include <curses.h>
#include <unistd.h>

/* Finding causes competes with the app, so past a first burst it gets a twentieth of the time. */
enum { EXAMINING_BURST_US = 300000, EXAMINING_SHARE = 20 };
enum { REFRESH_MS = 200, MESSAGE_US = 4000000, STALLED_US = 1500000 };

struct top {
    struct ring ring;
    struct feed feed;
    struct view view;
    const char *path, *snapshot; /* clean text */
    bool running, window_chosen;
    int64_t frames, frames_seen_us, message_us;
    int64_t examining_paid_us; /* when the time spent on it will have been earned back */
};

G_GNUC_PRINTF(2, 3) static void say(struct top *top, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *clean = clean_line(text_of(text));
    g_utf8_strncpy(top->view.message, clean, sizeof top->view.message / 4 - 1);
    top->message_us = g_get_monotonic_time();
}

static void command(struct top *top, enum command which, const char *done)
{
    g_autoptr(GError) error = nullptr;
    if (!top->running)
        say(top, "The app is no longer running.");
    else
        say(top, "%s", live_send(&top->ring, which, nullptr, &error) ? done : error->message);
}

static void next_window(struct top *top)
{
    GPtrArray *windows = top->feed.windows;
    guint index;
    if (!g_ptr_array_find(windows, top->view.series, &index))
        return;
    top->view.series = windows->pdata[(index + 1) % windows->len];
    top->window_chosen = true;
}

/* A splash screen gives way to the window that has more draws. */
static void follow_main_window(struct top *top)
{
    for (size_t i = 0; !top->window_chosen && i < top->feed.windows->len; i++) {
        struct series *series = top->feed.windows->pdata[i];
        if (!top->view.series || series->draws > 2 * top->view.series->draws)
            top->view.series = series;
    }
}

static void examine_hitches(struct top *top)
{
    int64_t now_us = g_get_monotonic_time();
    struct series *series = top->view.series;
    struct recent_hitch *hitch;
    top->examining_paid_us = top->running ? MAX(top->examining_paid_us, now_us) : now_us;
    for (int age = 0; series && age < LINES / 2 && (hitch = series_hitch(series, age)); age++) {
        if (hitch->examined || (hitch->chunks_due && top->running) ||
            (top->examining_paid_us - now_us) / EXAMINING_SHARE > EXAMINING_BURST_US)
            continue;
        clock_t before = clock();
        feed_examine(&top->feed, series, hitch);
        top->examining_paid_us +=
            EXAMINING_SHARE * (clock() - before) * G_USEC_PER_SEC / CLOCKS_PER_SEC;
    }
}

static const char *call_in_progress(const struct top *top)
{
    for (int i = 0; i < RING_THREADS; i++) {
        const struct ring_thread *thread = &top->ring.header->threads[i];
        struct text call = ring_call_name(&top->ring, thread->call);
        if (thread->id && call.size)
            return trace_text(&top->feed.run->trace, call);
    }
    return nullptr;
}

static char *describe_status(struct top *top)
{
    int64_t now_us = g_get_monotonic_time();
    int64_t frames = top->view.series ? top->view.series->count : 0;
    if (frames != top->frames || !top->frames_seen_us)
        top->frames_seen_us = now_us;
    top->frames = frames;
    if (!top->running)
        return g_strdup_printf(
            "The app has %s. Its trace is %s",
            top->feed.end == END_EXIT || top->ring.header->exiting ? "exited" : "ended abruptly",
            top->path);
    if (top->feed.end || top->feed.damaged)
        return g_strdup(top->feed.end ? "Recording has stopped."
                                      : "The trace is damaged, and cannot be followed.");
    if (now_us - top->frames_seen_us < STALLED_US)
        return g_strdup("");
    const char *call = call_in_progress(top);
    return g_strdup_printf("No frame for %d s%s%s.",
                           (int)((now_us - top->frames_seen_us) / G_TIME_SPAN_SECOND),
                           call ? "; the app is in " : "", call ? call : "");
}

static void update(struct top *top)
{
    /* Asked first, so that the read below has all that a finished app wrote. */
    top->running = top->running && !ring_is_dead(&top->ring);
    feed_update(&top->feed);
    follow_main_window(top);
    examine_hitches(top);
    g_autofree char *status = describe_status(top);
    g_utf8_strncpy(top->view.status, status, sizeof top->view.status / 4 - 1);
    if (top->snapshot != top->feed.snapshot)
        say(top, "Saved snapshots/%s", top->snapshot = top->feed.snapshot);
    if (g_get_monotonic_time() - top->message_us > MESSAGE_US)
        *top->view.message = 0;
}

static void interact(struct top *top)
{
    /* A terminal that has gone away answers at once, and for ever. */
    for (int key = ERR; key != 'q' && isatty(STDIN_FILENO); key = getch()) {
        if (key == 's')
            command(top, COMMAND_SNAPSHOT, "Saving the last 10 s…");
        else if (key == 'o')
            command(top, COMMAND_OVERDRAW, "Sampling overdraw; `gputrace overdraw` shows it.");
        else if (key == 'w')
            next_window(top);
        update(top);
        panel_draw(&top->view);
    }
}

static bool show(struct top *top, GError **error)
{
    SCREEN *screen = newterm(nullptr, stdout, stdin);
    if (!screen)
        return error_set(error, "cannot drive this terminal; check TERM");
    cbreak();
    noecho();
    keypad(stdscr, true);
    curs_set(0);
    timeout(REFRESH_MS);
    panel_init();
    progress_reserve("the panel");
    interact(top);
    progress_reserve(nullptr);
    endwin();
    delscreen(screen);
    return true;
}

static bool watch(struct top *top, GError **error)
{
    g_autofree char *path = g_strndup(top->ring.header->trace_path, PATH_MAX);
    if (!*path)
        return error_set(error, "process %u has not drawn anything yet", top->ring.header->pid);
    bool shown = feed_init(&top->feed, path, error);
    if (shown) {
        top->view = (struct view){.feed = &top->feed, .pid = top->ring.header->pid};
        top->path = trace_text(&top->feed.run->trace, text_of(path));
        top->snapshot = top->feed.snapshot;
        shown = show(top, error);
    }
    feed_finish(&top->feed);
    return shown;
}

static int top_main(int argc, char **argv)
{
    if (!verb_parse(nullptr, &argc, &argv, 0, 1))
        return EXIT_UNUSABLE;
    struct top top = {.running = true};
    GError *error = nullptr;
    if (!live_find(argc > 1 ? argv[1] : nullptr, &top.ring, &error))
        return verb_fail(error);
    bool shown = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)
                     ? watch(&top, &error)
                     : error_set(&error, "top needs a terminal; `gputrace report` reads the trace "
                                         "of a running app too");
    ring_close(&top.ring);
    return shown ? EXIT_DONE : verb_fail(error);
}

VERB(.name = "top", .order = 40, .usage = "[PID]", .main = top_main,
     .summary = "Watch a running app: frame times, hitches and shaders",
     .details = "Keys: s saves a snapshot, o samples overdraw, w shows the next window, q quits.\n"
                "With one traced app running no PID is needed.")
