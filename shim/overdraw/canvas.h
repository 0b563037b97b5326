/*
 * A private framebuffer that stands in for one of the app's: a colour channel counts each layer,
 * and depth and stencil are copies. It has one sample a pixel, so MSAA does not multiply counts.
 * Those that take a studio run between studio_enter and studio_leave.
 */
#pragma once

#include "shim/overdraw/destination.h"
#include "shim/overdraw/sample.h"
#include "shim/overdraw/scale.h"

struct canvas {
    GLuint framebuffer;
    struct destination of;
    struct sample *sample;  /* nullptr once it is abandoned */
    struct tally *tally;    /* nullptr until a draw is counted */
    GLbitfield stale;       /* the buffers that the app's have moved on from */
    bool depth_was_cleared; /* since the last draw */
    /* With no query to count them, the fragments since the last reading belong to these. */
    struct share *unread[LAYER_COUNT];
};

/* Finds or makes it, with depth and stencil up to date. nullptr if the driver refuses. */
struct canvas *canvas_for(struct studio *studio, struct sample *sample,
                          const struct destination *destination, GLuint app_framebuffer);
/* Moves its counts to its tally, and starts afresh. */
void canvas_read_and_clear(struct studio *studio, struct canvas *canvas);
/* Moves all counts to their tallies, and deletes the canvases. */
void canvases_gather(struct studio *studio);

/* These make no GL call. A `depth` of 0 stands for any image. */
void canvases_mark_stale(struct studio *studio, uint64_t depth, GLbitfield buffers, bool cleared);
/* The one whose depth and stencil are the same as the destination's, or nullptr. */
struct canvas *canvas_in_step_with(struct studio *studio, const struct destination *destination);
void canvases_abandon(struct studio *studio);
bool canvases_use_name(const struct studio *studio, GLuint framebuffer);
