#include "shim/overdraw/fragments.h"

#include "shim/overdraw/lists.h"
#include "shim/overdraw/studio.h"
#include "shim/record/recorder.h"

enum { MOST_WAITING = 4096 };

/* Draws of one pass, one after another. */
struct stretch {
    GLuint query; /* 0 if they could not be counted, and once it has been read */
    uint32_t ticket;
    int samples;
    int64_t pass, draws, fragments;
};

struct fragments {
    void (*BeginQuery)(GLenum, GLuint);
    void (*EndQuery)(GLenum);
    bool is_open;
    struct stretch open;
    uint64_t draws_before;
    struct buffer waiting; /* stretches */
    struct known_samples {
        uint64_t target;
        int samples;
    } window, object;
};

static struct fragments *fragments_of(struct context *context)
{
    struct fragments *own = context->overdraw.fragments;
    if (own || !(own = calloc(1, sizeof *own)))
        return own;
    /* The queries of GLES say only whether there was any fragment. */
    if (!context->gl.es && context->gl.version >= 15) {
        own->BeginQuery = context->gl.get_proc_address("glBeginQuery");
        own->EndQuery = context->gl.get_proc_address("glEndQuery");
    }
    return context->overdraw.fragments = own;
}

void fragments_destroy(struct fragments *fragments)
{
    if (fragments)
        buffer_finish(&fragments->waiting);
    free(fragments);
}

/* Asking stalls a threaded driver, so the answer is kept. */
static int samples_per_pixel(struct thread *thread, struct fragments *own)
{
    const struct target *target = framebuffer_target(thread->context);
    if (target->framebuffer && !target->samples)
        return 1;
    struct known_samples *known = target->framebuffer ? &own->object : &own->window;
    uint64_t key =
        target->framebuffer ? target->identity + target->samples : (uintptr_t)thread->surface + 1;
    if (known->target != key) {
        known->target = key;
        thread->context->gl.GetIntegerv(GL_SAMPLES, &known->samples);
    }
    return MAX(known->samples, 1);
}

APART static void close_stretch(struct context *context, uint64_t draws_so_far)
{
    struct fragments *own = context->overdraw.fragments;
    if (!own->is_open || (own->open.query && context->in_primitive))
        return;
    if (own->open.query && own->EndQuery)
        own->EndQuery(GL_SAMPLES_PASSED);
    own->is_open = false;
    own->open.draws = (int64_t)(draws_so_far - own->draws_before);
    if (own->waiting.size < MOST_WAITING * sizeof own->open)
        buffer_append(&own->waiting, &own->open, sizeof own->open);
    else
        pool_return(&context->overdraw.queries, own->open.query);
}

APART void fragments_draw(struct thread *thread, bool is_counted)
{
    struct context *context = thread->context;
    struct fragments *own = fragments_of(context);
    if (!own)
        return;
    bool can_count = own->BeginQuery && own->EndQuery && !context->effects.occlusion_query &&
                     !context->list_mode && !lists_are_unruly();
    if (own->is_open && own->open.pass == thread->pass->id &&
        own->open.ticket == thread->work.ticket && can_count == !!own->open.query)
        return;
    uint64_t draws_before = PEEK(thread->draws) - is_counted;
    close_stretch(context, draws_before);
    own->is_open = true;
    own->draws_before = draws_before;
    own->open = (struct stretch){
        .ticket = thread->work.ticket, .pass = thread->pass->id, .fragments = UNMEASURED};
    if (can_count && (own->open.query = pool_take(&context->overdraw.queries, &context->gl))) {
        own->open.samples = samples_per_pixel(thread, own);
        own->BeginQuery(GL_SAMPLES_PASSED, own->open.query);
    }
}

void fragments_pause(struct thread *thread)
{
    struct context *context = thread->context;
    if (LIKELY(!context->overdraw.fragments))
        return;
    close_stretch(context, PEEK(thread->draws));
    context->changed = true;
}

static void read_stretch(const struct context *context, struct stretch *stretch)
{
    int64_t samples = query_read(context, stretch->query, GL_QUERY_RESULT);
    stretch->fragments = (samples + stretch->samples / 2) / stretch->samples;
    stretch->query = 0;
}

void fragments_yield(struct thread *thread, GLuint query)
{
    struct fragments *own = thread->context->overdraw.fragments;
    fragments_pause(thread);
    struct stretch *waiting = own ? (struct stretch *)own->waiting.data : nullptr;
    for (size_t i = 0; waiting && i < own->waiting.size / sizeof *waiting; i++)
        if (waiting[i].query == query)
            read_stretch(thread->context, &waiting[i]);
}

/* How many stretches the first piece of work has, if all of their results are there; else 0. */
APART static size_t finished_work(const struct thread *thread, const struct stretch *waiting,
                                  size_t count)
{
    size_t length = 0;
    GLuint last = 0;
    for (; length < count && waiting[length].ticket == waiting->ticket; length++)
        last = waiting[length].query ? waiting[length].query : last;
    if (!length || waiting->ticket == thread->work.ticket ||
        (last && !query_read(thread->context, last, GL_QUERY_RESULT_AVAILABLE)))
        return 0;
    return length;
}

APART static void record_work(struct context *context, struct stretch *stretches, size_t count)
{
    struct ticket ticket;
    bool has_frame = ticket_look_up(stretches->ticket, &ticket);
    for (struct stretch *one = stretches; one < stretches + count; one++) {
        pool_return(&context->overdraw.queries, one->query);
        if (one->query)
            read_stretch(context, one);
        if (has_frame)
            RECORD_NOW(fragments, ticket.window, ticket.frame, one->pass, one->draws,
                       one->fragments);
    }
}

void fragments_collect(struct thread *thread)
{
    struct fragments *own = thread->context->overdraw.fragments;
    if (LIKELY(!own) || !own->waiting.size || !context_accepts_calls(thread->context))
        return;
    struct stretch *waiting = (struct stretch *)own->waiting.data;
    size_t count = own->waiting.size / sizeof *waiting, done = 0;
    for (size_t more; (more = finished_work(thread, waiting + done, count - done)); done += more)
        record_work(thread->context, waiting + done, more);
    own->waiting.size -= done * sizeof *waiting;
    memmove(waiting, waiting + done, own->waiting.size);
}
