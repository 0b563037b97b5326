#include "shim/frames/context.h"

#include "shim/frames/call.h"
#include "shim/frames/display.h"
#include "shim/frames/window.h"
#include "shim/record/process.h"
#include "shim/record/recorder.h"
#include "shim/record/stack.h"

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct map by_handle;
    _Atomic int last_id;
} contexts;

static struct context *add_context(enum window_system system, void *display, void *handle,
                                   void *share)
{
    struct context *context = calloc(1, sizeof *context);
    struct context *partner = map_get(&contexts.by_handle, (uintptr_t)share);
    if (context && (context->group = share_group_join(partner ? partner->group : nullptr))) {
        context->system = system;
        context->display = display;
        context->references = 1;
        if (map_put(&contexts.by_handle, (uintptr_t)handle, context))
            return context;
        share_group_leave(context->group, 0);
    }
    free(context);
    return nullptr;
}

static void forget_handle(void *handle)
{
    pthread_mutex_lock(&contexts.lock);
    struct context *context = map_remove(&contexts.by_handle, (uintptr_t)handle);
    pthread_mutex_unlock(&contexts.lock);
    context_release(context);
}

void context_created(enum window_system system, void *display, void *handle, void *share)
{
    if (!handle)
        return;
    forget_handle(handle); /* one that went with its display */
    HOLD(&contexts.lock);
    add_context(system, display, handle, share);
}

/* While the context can still answer. */
static void collect_last_results(struct call *call)
{
    if (call->context)
        timer_collect(call->thread);
}

void context_destroyed(struct call *call, void *handle)
{
    collect_last_results(call);
    forget_handle(handle);
}

static void *a_handle_on(void *display)
{
    HOLD(&contexts.lock);
    MAP_FOR_EACH (entry, &contexts.by_handle)
        if (((struct context *)entry->value)->display == display)
            return (void *)(uintptr_t)entry->key;
    return nullptr;
}

void contexts_destroyed_with(struct call *call, void *display)
{
    collect_last_results(call);
    for (void *handle; (handle = a_handle_on(display));)
        forget_handle(handle);
}

static void begin_context(struct context *context, hook_function real)
{
    struct gl_api *gl = &context->gl;
    context->id = ++contexts.last_id;
    gl_api_load(gl, context->system, real);
    state_init(&context->state);
    timer_init(context);
    display_find_connections();
    stack_prepare();
    RECORD_NOW(context, context->id, trace_time_us(clock_now()),
               share_group_number(context->group, context->id), gl->threaded,
               text_of(context->system == SYSTEM_GLX ? "GLX" : "EGL"), text_of(gl->name),
               text_of(gl_api_string(gl, GL_VENDOR)), text_of(gl_api_string(gl, GL_RENDERER)),
               text_of(gl_api_string(gl, GL_VERSION)));
}

struct context *context_acquire(const struct binding *binding, hook_function real)
{
    pthread_mutex_lock(&contexts.lock);
    struct context *context = map_get(&contexts.by_handle, (uintptr_t)binding->context);
    if (!context)
        context = add_context(binding->system, binding->display, binding->context, nullptr);
    if (context)
        context->references++;
    pthread_mutex_unlock(&contexts.lock);
    if (context && !context->id)
        begin_context(context, real);
    return context;
}

static bool drop_reference(struct context *context)
{
    HOLD(&contexts.lock);
    return --context->references == 0;
}

void context_release(struct context *context)
{
    if (!context || !drop_reference(context))
        return;
    overdraw_finish(context);
    window_stand_in_released(context->id);
    timer_finish(context);
    programs_in_use_finish(context);
    map_finish(&context->buffers.elements);
    share_group_leave(context->group, context->id);
    if (context->id)
        record_event((struct record_event){.kind = EVENT_CONTEXT_RELEASED, .id = context->id});
    free(context);
}
