/* What a draw does besides colouring its target. Such a draw may be neither repeated nor skipped.
 */
#pragma once

#include "shim/gl/api.h"

struct effects {
    int counting_queries;   /* the app's, of samples or primitives */
    GLenum occlusion_query; /* the target of the one that is active, or 0 */
    bool feedback;          /* transform feedback is active */
};

struct context;

/* Before the app uses these query names, which it need not have generated. */
void queries_claimed(struct call *call, GLsizei count, const GLuint *names);
void effects_query(struct call *call, GLenum target, bool active);
void effects_feedback(struct call *call, bool active);
bool draw_has_effects(const struct context *context);
