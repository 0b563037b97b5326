#include "shim/frames/work.h"

#include "shim/frames/thread.h"
#include "shim/frames/window.h"

/* More than the frames that a full pool of timer queries can span. */
enum { TICKETS = 4096 };

static struct {
    uint32_t number;
    struct ticket ticket;
} tickets[TICKETS];

static _Atomic uint32_t last_ticket;

static int64_t cpu_time_at(const struct meter *meter, int64_t now_ns)
{
    return LIKELY(meter->off_cpu_at_ns == now_ns) ? now_ns - meter->off_cpu_ns
                                                  : clock_read(CLOCK_THREAD_CPUTIME_ID);
}

static void restart(struct thread *thread, int64_t now_ns, int64_t cpu_ns)
{
    thread->work = (struct work){.since_ns = now_ns,
                                 .cpu_ns_before = cpu_ns,
                                 .draw_ns_before = thread->meter.total.class_ns[CLASS_DRAW],
                                 .ticket = ++last_ticket};
    POKE(thread->draws_handed_over, PEEK(thread->draws));
    passes_restart(thread);
    samples_restart(&thread->samples);
}

void work_restart(struct thread *thread, int64_t now_ns)
{
    restart(thread, now_ns, cpu_time_at(&thread->meter, now_ns));
}

static void add_counts(struct counts *to, const struct counts *more)
{
    to->work_ns += more->work_ns;
    to->work_cpu_ns += more->work_cpu_ns;
    to->draw_ns += more->draw_ns;
    to->draws += more->draws;
    to->dispatches += more->dispatches;
    to->vertices = sum_if_measured(to->vertices, more->vertices);
    to->program_switches += more->program_switches;
    to->compiles += more->compiles;
    to->links += more->links;
    to->new_states += more->new_states;
    to->texture_bytes += more->texture_bytes;
    to->buffer_bytes += more->buffer_bytes;
    to->sync_calls += more->sync_calls;
    to->gpu_segments += more->gpu_segments;
    to->gpu_missing = to->gpu_missing ? to->gpu_missing : more->gpu_missing;
    to->flags |= more->flags;
}

bool work_belongs_to_surface(const struct thread *thread)
{
    return thread->surface && (thread->surface->id || thread->work.drew_to_window);
}

void work_hand_over(struct thread *thread, struct window *window, int64_t now_ns)
{
    struct work *work = &thread->work;
    window_number(window);
    work->counts.work_ns = now_ns - MAX(work->since_ns, window->start.time_ns);
    int64_t cpu_ns = cpu_time_at(&thread->meter, now_ns);
    work->counts.work_cpu_ns = cpu_ns - work->cpu_ns_before;
    work->counts.draw_ns = thread->meter.total.class_ns[CLASS_DRAW] - work->draw_ns_before;
    work->counts.draws = (int64_t)(PEEK(thread->draws) - PEEK(thread->draws_handed_over));
    samples_note_frame(&thread->samples, work->counts.draws);
    passes_record(thread, window->id, window->frames);
    add_counts(&window->counts, &work->counts);
    tickets[work->ticket % TICKETS].number = work->ticket;
    tickets[work->ticket % TICKETS].ticket =
        (struct ticket){window->id, window->frames, window->start.time_ns};
    restart(thread, now_ns, cpu_ns);
}

bool ticket_look_up(uint32_t number, struct ticket *ticket)
{
    HOLD(&windows_lock);
    *ticket = tickets[number % TICKETS].ticket;
    return tickets[number % TICKETS].number == number;
}
