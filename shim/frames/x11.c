#include "shim/frames/x11.h"

#include "shim/base/worker.h"
#include "shim/entry/libraries.h"
#include "shim/frames/display.h"
#include "shim/frames/window.h"

#include <dlfcn.h>
#include <stdio.h>
#include <xcb/xcb.h>

#define XCB_FUNCTIONS(X)        \
    X(connect)                  \
    X(disconnect)               \
    X(connection_has_error)     \
    X(flush)                    \
    X(send_event)               \
    X(poll_for_event)           \
    X(change_window_attributes) \
    X(get_geometry)             \
    X(get_geometry_reply)       \
    X(get_property)             \
    X(get_property_reply)       \
    X(intern_atom)              \
    X(intern_atom_reply)        \
    X(query_tree)               \
    X(query_tree_reply)

/* The app's threads cannot wake a poll in another descriptor table, so events wait this long. */
static constexpr int64_t EVENT_PERIOD_NS = 100 * MILLISECOND;
static constexpr int64_t GOVERNED_PERIOD_NS = 25 * MILLISECOND;

enum { TITLE_DEPTH = 4 };

static PER_PROCESS struct {
    struct worker worker;
    struct wakeup wakeup;
    xcb_connection_t *connection;
    xcb_atom_t utf8_title;
#define X(name) typeof(xcb_##name) *name;
    XCB_FUNCTIONS(X)
#undef X
} x11;

struct news {
    uint32_t x_window, title_window;
    int width, height;
    char title[sizeof((struct window *)0)->title];
};

static bool read_title(uint32_t x_window, xcb_atom_t property, struct news *news)
{
    xcb_get_property_reply_t *reply =
        x11.get_property_reply(x11.connection,
                               x11.get_property(x11.connection, 0, x_window, property, XCB_ATOM_ANY,
                                                0, sizeof news->title / 4),
                               nullptr);
    if (reply && reply->format == 8)
        snprintf(news->title, sizeof news->title, "%.*s", (int)reply->value_len,
                 (char *)(reply + 1));
    free(reply);
    return *news->title;
}

static uint32_t parent_of(uint32_t x_window)
{
    xcb_query_tree_reply_t *tree =
        x11.query_tree_reply(x11.connection, x11.query_tree(x11.connection, x_window), nullptr);
    uint32_t parent = tree && tree->parent != tree->root ? tree->parent : 0;
    free(tree);
    return parent;
}

static void apply_news(struct window *window, void *user)
{
    const struct news *news = user;
    if (window->x_window != news->x_window)
        return;
    window->swap_only_shows = true;
    window->title_window = news->title_window;
    if (window->width == news->width && window->height == news->height &&
        !strcmp(window->title, news->title))
        return;
    window->width = news->width;
    window->height = news->height;
    memcpy(window->title, news->title, sizeof window->title);
    window_describe(window);
}

static void listen_to(uint32_t x_window)
{
    uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY | XCB_EVENT_MASK_PROPERTY_CHANGE;
    x11.change_window_attributes(x11.connection, x_window, XCB_CW_EVENT_MASK, &events);
}

/* Toolkits draw in a child of the window that has the title. */
static void find_title(struct news *news)
{
    uint32_t x_window = news->x_window;
    for (int depth = 0; x_window && depth < TITLE_DEPTH; depth++, x_window = parent_of(x_window)) {
        listen_to(news->title_window = x_window);
        if (read_title(x_window, x11.utf8_title, news) ||
            read_title(x_window, XCB_ATOM_WM_NAME, news))
            return;
    }
}

static void refresh(uint32_t x_window)
{
    struct news news = {.x_window = x_window};
    xcb_generic_error_t *error = nullptr;
    find_title(&news);
    xcb_get_geometry_reply_t *geometry =
        x11.get_geometry_reply(x11.connection, x11.get_geometry(x11.connection, x_window), &error);
    if (geometry) {
        news.width = geometry->width;
        news.height = geometry->height;
        windows_for_each(apply_news, &news);
    } else if (error) {
        window_x11_destroyed(x_window); /* before we could listen */
    }
    free(geometry);
    free(error);
}

static void take_stale(struct window *window, void *list)
{
    if (window->stale)
        buffer_append(list, &window->x_window, sizeof window->x_window);
    window->stale = false;
}

/* No request is made under the lock, which the app's swaps need. */
static void for_each_taken(void take(struct window *, void *list), void act(uint32_t x_window))
{
    struct buffer list = {};
    windows_for_each(take, &list);
    for (size_t i = 0; i < list.size / sizeof(uint32_t); i++)
        act(((uint32_t *)list.data)[i]);
    buffer_finish(&list);
}

static void mark_stale(struct window *window, void *user)
{
    uint32_t x_window = *(uint32_t *)user;
    window->stale |= window->x_window == x_window || window->title_window == x_window;
}

static void handle(xcb_generic_event_t *event)
{
    xcb_property_notify_event_t *property = (xcb_property_notify_event_t *)event;
    if (event->response_type == XCB_CONFIGURE_NOTIFY)
        windows_for_each(mark_stale, &((xcb_configure_notify_event_t *)event)->window);
    else if (event->response_type == XCB_DESTROY_NOTIFY)
        window_x11_destroyed(((xcb_destroy_notify_event_t *)event)->window);
    else if (event->response_type == XCB_PROPERTY_NOTIFY &&
             (property->atom == XCB_ATOM_WM_NAME || property->atom == x11.utf8_title))
        windows_for_each(mark_stale, &property->window);
}

static void take_outdated(struct window *window, void *list)
{
    if (window->x_window && policy_asks_for_redraw(window, clock_now()))
        buffer_append(list, &window->x_window, sizeof window->x_window);
}

static void expose(uint32_t x_window)
{
    union {
        xcb_expose_event_t event;
        char bytes[32];
    } message = {.bytes = {}};
    message.event = (xcb_expose_event_t){XCB_EXPOSE, .window = x_window, .width = INT16_MAX,
                                         .height = INT16_MAX};
    x11.send_event(x11.connection, 0, x_window, XCB_EVENT_MASK_EXPOSURE, message.bytes);
    x11.flush(x11.connection);
}

static void run(void)
{
    static const char title[] = "_NET_WM_NAME";
    xcb_connection_t *connection = x11.connection = x11.connect(display_x11_name(), nullptr);
    xcb_intern_atom_reply_t *atom = x11.intern_atom_reply(
        connection, x11.intern_atom(connection, 0, strlen(title), title), nullptr);
    x11.utf8_title = atom ? atom->atom : XCB_ATOM_WM_NAME;
    free(atom);
    for (bool last = false; !last && !x11.connection_has_error(connection);) {
        last = x11.worker.stopping;
        for (xcb_generic_event_t *event; (event = x11.poll_for_event(connection)); free(event))
            handle(event);
        for_each_taken(take_stale, refresh);
        if (governor_may_skip())
            for_each_taken(take_outdated, expose);
        if (!last)
            wakeup_wait(&x11.wakeup, governor_may_skip() ? GOVERNED_PERIOD_NS : EVENT_PERIOD_NS);
    }
    x11.disconnect(connection);
}

void x11_prepare(void)
{
    /* The handle is kept, so that the library stays for as long as the thread may. */
    void *library = x11.connect ? nullptr : dlopen("libxcb.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return;
#define X(name) x11.name = (typeof(x11.name))libc_dlsym(library, "xcb_" #name);
    XCB_FUNCTIONS(X)
#undef X
}

void x11_catch_up(void)
{
    wakeup_raise(&x11.wakeup);
}

void x11_watch_new_windows(void)
{
    x11_catch_up();
    if (x11.query_tree_reply && display_x11_name())
        worker_start(&x11.worker, WORKER_PREFIX "windows", run);
}

void x11_stop(void)
{
    x11.worker.stopping = true;
    x11_catch_up();
    worker_stop(&x11.worker);
}
