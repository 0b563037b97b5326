#include "shim/gl/effects.h"

#include "shim/frames/call.h"
#include "shim/frames/context.h"

void effects_query(struct call *call, GLenum target, bool active)
{
    struct effects *effects = &call->context->effects;
    if (target != GL_TIME_ELAPSED)
        effects->counting_queries = MAX(effects->counting_queries + (active ? 1 : -1), 0);
    call->context->changed = true;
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
