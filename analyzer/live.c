#include "analyzer/live.h"

enum { PATIENCE_US = 3000000, POLL_US = 1000 };

struct search {
    int64_t pid; /* 0 for any */
    struct ring *ring;
    int found;
    GString *apps;
};

static bool consider(struct ring *ring, void *user)
{
    struct search *search = user;
    const struct ring_header *header = ring->header;
    /* A launcher that made a context and never drew has no trace, and is not what the user means.
     */
    bool wanted = search->pid ? header->pid == search->pid : header->trace_path[0] != 0;
    if (!wanted || ring_is_dead(ring))
        return false;
    g_string_append_printf(search->apps, "%s%u (%.*s)", search->found ? ", " : "", header->pid,
                           RING_TEXT_MAX, header->app);
    if (search->found++)
        return false;
    *search->ring = *ring;
    return true;
}

bool live_find(const char *pid, struct ring *ring, GError **error)
{
    g_autoptr(GString) apps = g_string_new("");
    struct search search = {.ring = ring, .apps = apps};
    if (pid && !g_ascii_string_to_signed(pid, 10, 1, INT32_MAX, &search.pid, nullptr))
        return error_set(error, "'%s' is not a process id", pid);
    ring_for_each(consider, &search);
    if (search.found > 1) {
        ring_close(ring);
        return error_set(error, "%d traced apps are running; give one's pid: %s", search.found,
                         apps->str);
    }
    if (!search.found && pid)
        return error_set(error, "process %s is not a traced app of yours that is running", pid);
    return search.found ||
           error_set(error, "no traced app of yours is running; start one with `gputrace run`");
}

static bool change_mailbox(struct ring_header *header, uint32_t from, uint32_t to)
{
    return atomic_compare_exchange_strong(&header->mailbox_state, &from, to);
}

static bool keep_waiting(struct ring *ring, int64_t deadline)
{
    g_usleep(POLL_US);
    return g_get_monotonic_time() < deadline && !ring_is_dead(ring);
}

bool live_send(struct ring *ring, enum command command, const char *text, GError **error)
{
    struct ring_header *header = ring->header;
    if (text && strlen(text) >= RING_TEXT_MAX)
        return error_set(error, "a name may have up to %d bytes", RING_TEXT_MAX - 1);
    int64_t deadline = g_get_monotonic_time() + PATIENCE_US;
    while (!change_mailbox(header, MAILBOX_FREE, MAILBOX_FILLING))
        if (!keep_waiting(ring, deadline))
            return error_set(error, "process %u has not taken an earlier command; is it stopped?",
                             header->pid);
    header->command = command;
    g_strlcpy(header->command_text, text ? text : "", RING_TEXT_MAX);
    header->mailbox_state = MAILBOX_POSTED;
    while (header->mailbox_state == MAILBOX_POSTED)
        if (!keep_waiting(ring, deadline) && change_mailbox(header, MAILBOX_POSTED, MAILBOX_FREE))
            return error_set(error, "process %u did not take the command; it is stopped or gone",
                             header->pid);
    return true;
}
