/* What a draw does besides colouring its target. Such a draw may be neither repeated nor skipped.
 */
#pragma once

#include "shim/gl/api.h"

struct effects {
    int counting_queries; /* the app's, of samples or primitives */
    bool feedback;        /* transform feedback is active */
};

struct context;

void effects_query(struct call *call, GLenum target, bool active);
void effects_feedback(struct call *call, bool active);
bool draw_has_effects(const struct context *context);
