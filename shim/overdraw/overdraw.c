#include "shim/overdraw/overdraw.h"

#include "shim/frames/window.h"
#include "shim/overdraw/fragments.h"
#include "shim/overdraw/lists.h"
#include "shim/overdraw/plan.h"
#include "shim/overdraw/readback.h"
#include "shim/overdraw/repeat.h"
#include "shim/record/process.h"

static struct sample *sample_for_work(struct thread *thread)
{
    struct overdraw_thread *own = &thread->overdraw;
    if (own->ticket != thread->work.ticket) {
        struct owner owner;
        own->ticket = thread->work.ticket;
        own->sample = plan_wants(thread, &owner) ? sample_open(&own->samples, owner) : nullptr;
    }
    return own->sample;
}

bool overdraw_draw(struct call *call, const struct draw *draw)
{
    struct thread *thread = call->thread;
    struct context *context = call->context;
    if (context->list_mode)
        list_note_draw(context, draw);
    struct sample *sample = sample_for_work(thread);
    bool is_drawn = context_executes(context) && !context->in_primitive && !context->lost &&
                    !(call->timed && call->skip);
    if (UNLIKELY(sample))
        thread->work.counts.flags |= FRAME_OVERDRAW_SAMPLED;
    if (sample && is_drawn)
        repeat_prepare(call, sample, draw);
    else if (process.options.fragments && is_drawn)
        fragments_draw(thread, !draw->uncounted);
    return sample || context->list_mode;
}

/* GL objects never outlast the work that they were made for: a context may go at any time. */
static void gather(struct call *call)
{
    struct context *context = call->context;
    struct studio *studio = context->overdraw.studio;
    fragments_pause(call->thread);
    if (LIKELY(!studio) || !studio->canvas_count)
        return;
    /* At exit, the driver may have freed what reading pixels needs. */
    if (process_thread_is_ending() || !context_accepts_calls(context)) {
        canvases_abandon(studio);
        return;
    }
    struct stay stay = studio_enter(studio, call->thread);
    canvases_gather(studio);
    studio_leave(studio, &stay);
}

void overdraw_leaving(struct call *call)
{
    gather(call);
    fragments_collect(call->thread);
}

APART static void take_screenshot(struct call *call, struct window *window, struct sample *sample)
{
    struct studio *studio = call->context->overdraw.studio;
    if (!studio || !studio->supported || window != call->thread->surface || call->skip ||
        process_thread_is_ending() || !context_accepts_calls(call->context))
        return;
    struct stay stay = studio_enter(studio, call->thread);
    read_screenshot(studio, PEEK(window->width), PEEK(window->height), &sample->shot);
    studio_leave(studio, &stay);
}

void overdraw_frame_ending(struct call *call, struct window *window)
{
    struct overdraw_thread *own = &call->thread->overdraw;
    overdraw_leaving(call);
    if (LIKELY(!own->samples))
        return;
    pthread_mutex_lock(&windows_lock);
    window_number(window);
    struct owner owner = {window->id, window->frames, window};
    pthread_mutex_unlock(&windows_lock);
    struct sample *sample = sample_take(&own->samples, owner);
    /* The work was taken for another window's. */
    if (own->sample && own->sample != sample && own->ticket == call->thread->work.ticket &&
        window == call->thread->surface)
        own->sample->spoiled = true;
    if (!sample)
        return;
    own->ticket = 0;
    own->sample = nullptr;
    take_screenshot(call, window, sample);
    int64_t from_ns = call_begin_wait(call->thread);
    if (sample->owner.frame == owner.frame)
        sample_record(sample, owner.window);
    sample_destroy(sample);
    call_charge(call->thread, CLASS_OWN, from_ns);
}

void overdraw_finish(struct context *context)
{
    studio_destroy(context->overdraw.studio);
    fragments_destroy(context->overdraw.fragments);
    list_destroy(context->overdraw.open_list);
    pool_finish(&context->overdraw.queries);
}

void overdraw_condition(struct call *call, GLuint query, GLenum mode)
{
    call->context->overdraw.condition = query;
    call->context->overdraw.condition_mode = mode;
}

void overdraw_yield_queries(struct call *call, GLsizei count, const GLuint *names)
{
    struct context *context = call->context;
    struct overdraw *own = &context->overdraw;
    for (GLsizei i = 0; names && i < count && !context->in_primitive; i++) {
        if (!names[i] || !map_get(&own->queries.owned, names[i]))
            continue;
        if (own->studio)
            studio_collect_queries(own->studio);
        fragments_yield(call->thread, names[i]);
        pool_give_up(&own->queries, &context->gl, names[i]);
    }
}

void overdraw_yield_framebuffers(struct call *call, GLsizei count, const GLuint *names)
{
    struct studio *studio = call->context->overdraw.studio;
    for (GLsizei i = 0; studio && names && i < count; i++)
        if (canvases_use_name(studio, names[i]))
            gather(call);
}
