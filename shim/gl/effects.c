#include "shim/gl/effects.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"

void queries_claimed(struct call *call, GLsizei count, const GLuint *names)
{
    queries_yield(call->context, count, names);
    overdraw_yield_queries(call, count, names);
}

void effects_query(struct call *call, GLenum target, bool active)
{
    struct effects *effects = &call->context->effects;
    call->context->changed = true;
    if (target == GL_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED ||
        target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE) {
        /* Only one may be active: any other begin or end was an error. */
        if (effects->occlusion_query != (active ? 0 : target))
            return;
        effects->occlusion_query = active ? target : 0;
    }
    if (target != GL_TIME_ELAPSED)
        effects->counting_queries = MAX(effects->counting_queries + (active ? 1 : -1), 0);
}

void effects_feedback(struct call *call, bool active)
{
    call->context->effects.feedback = active;
    call->context->changed = true;
}

bool draw_has_effects(const struct context *context)
{
    return context->effects.counting_queries || context->effects.feedback ||
           programs_may_write_memory(context);
}
