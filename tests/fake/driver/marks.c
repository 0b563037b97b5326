/* Timestamp queries and fences. */
#include "tests/fake/driver/driver.h"

#include <stdlib.h>
#include <string.h>

static void grow_marks(struct context *context)
{
    GLuint count = context->mark_count * 2 + 64;
    context->marks = reallocarray(context->marks, count, sizeof *context->marks);
    context->pending = reallocarray(context->pending, count, sizeof *context->pending);
    if (!context->marks || !context->pending)
        abort();
    memset(context->marks + context->mark_count, 0,
           (count - context->mark_count) * sizeof *context->marks);
    context->mark_count = count;
}

static GLuint create_mark(struct context *context)
{
    GLuint name = context->first_free ? context->first_free : 1;
    while (name < context->mark_count && context->marks[name].alive)
        name++;
    if (name >= context->mark_count)
        grow_marks(context);
    context->marks[name].alive = true;
    context->marks[name].issued = false;
    context->first_free = name + 1;
    raise_to(&counts.most_queries, ++context->alive_count);
    return name;
}

static struct mark *find_mark(struct context *context, uintptr_t name)
{
    return name < context->mark_count && context->marks[name].alive ? &context->marks[name]
                                                                    : nullptr;
}

static void delete_mark(struct context *context, uintptr_t name)
{
    struct mark *mark = find_mark(context, name);
    if (!mark)
        return;
    mark->alive = false;
    context->alive_count--;
    if (name < context->first_free)
        context->first_free = name;
}

static void issue(struct context *context, GLuint name, bool muted)
{
    struct mark *mark = &context->marks[name];
    if (!mark->pending)
        context->pending[context->pending_count++] = name;
    *mark = (struct mark){true, true, muted, true, context->batch_ns, gpu_skew_ns()};
    if (settings.EAGER)
        submit(context);
}

/* As on real drivers, asking about a mark submits the work before it. */
static bool has_passed(struct context *context, const struct mark *mark)
{
    if (mark->pending)
        submit(context);
    return context_is_lost() || (!mark->muted && mark->ns <= now_ns());
}

void glGenQueries(GLsizei n, GLuint *ids)
{
    for (int i = 0; i < n; i++)
        ids[i] = create_mark(context_for_call());
}

void glDeleteQueries(GLsizei n, const GLuint *ids)
{
    for (int i = 0; i < n; i++)
        delete_mark(context_for_call(), ids[i]);
}

void glQueryCounter(GLuint id, GLenum target)
{
    struct context *context = context_for_call();
    if (settings.NO_TIMER || target != GL_TIMESTAMP || !find_mark(context, id)) {
        refuse(GL_INVALID_OPERATION);
        return;
    }
    counts.timestamps++;
    issue(context, id, counts.swaps >= settings.MUTE_FROM && counts.swaps < settings.MUTE_UNTIL);
}

void glGetQueryiv(GLenum, GLenum pname, GLint *params)
{
    *params = pname == GL_QUERY_COUNTER_BITS ? (GLint)settings.COUNTER_BITS : 0;
}

/* False if nothing is to be written. */
static bool read_query(GLuint id, GLenum pname, uint64_t *value)
{
    struct context *context = context_for_call();
    const struct mark *mark = find_mark(context, id);
    if (!mark || !mark->issued) {
        refuse(GL_INVALID_OPERATION);
        return false;
    }
    *value = has_passed(context, mark);
    if (pname == GL_QUERY_RESULT_AVAILABLE)
        return true;
    if (context_is_lost() || (!*value && pname == GL_QUERY_RESULT_NO_WAIT))
        return false;
    counts.blocking_reads += !*value;
    sleep_until(mark->ns);
    *value = gpu_clock(mark->ns, mark->skew_ns);
    return true;
}

#define QUERY_READER(name, type)                     \
    void name(GLuint id, GLenum pname, type *params) \
    {                                                \
        uint64_t value;                              \
        if (read_query(id, pname, &value))           \
            *params = (type)value;                   \
    }
QUERY_READER(glGetQueryObjectiv, GLint)
QUERY_READER(glGetQueryObjectuiv, GLuint)
QUERY_READER(glGetQueryObjecti64v, GLint64)
QUERY_READER(glGetQueryObjectui64v, GLuint64)

GLsync glFenceSync(GLenum, GLbitfield)
{
    struct context *context = context_for_call();
    GLuint name = create_mark(context);
    issue(context, name, false);
    return (GLsync)(uintptr_t)name;
}

void glDeleteSync(GLsync sync)
{
    delete_mark(context_for_call(), (uintptr_t)sync);
}

GLenum glClientWaitSync(GLsync sync, GLbitfield, GLuint64 timeout)
{
    struct context *context = context_for_call();
    const struct mark *mark = find_mark(context, (uintptr_t)sync);
    if (!mark) {
        refuse(GL_INVALID_VALUE);
        return GL_WAIT_FAILED;
    }
    if (has_passed(context, mark))
        return GL_ALREADY_SIGNALED;
    int64_t now = now_ns();
    bool in_time = mark->ns <= now || (uint64_t)(mark->ns - now) <= timeout;
    sleep_until(in_time ? mark->ns : now + (int64_t)timeout);
    return in_time ? GL_CONDITION_SATISFIED : GL_TIMEOUT_EXPIRED;
}

void glGetSynciv(GLsync sync, GLenum, GLsizei, GLsizei *length, GLint *values)
{
    *values = glClientWaitSync(sync, 0, 0) == GL_TIMEOUT_EXPIRED ? GL_UNSIGNALED : GL_SIGNALED;
    if (length)
        *length = 1;
}
