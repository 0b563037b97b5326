/*
 * What a context needs for sampling, and the ways to borrow its state. Nothing here may raise a GL
 * error, so each call is made only where the context is known to take it.
 */
#pragma once

#include "shim/frames/context.h"
#include "shim/frames/thread.h"
#include "shim/overdraw/canvas.h"
#include "shim/overdraw/functions.h"

enum { MOST_CANVASES = 8, MOST_PENDING_QUERIES = 128 };
/* Twice as many scenes as llvmpipe lets wait. */
enum { HELD_SCENES = 128 };

/* Of the first draw buffer. */
struct blending {
    bool enabled, logic_op;
    GLint factors[4], equations[2];
    GLfloat color[4];
    GLboolean mask[4];
};

/* What studio_enter borrowed. */
struct stay {
    struct thread *thread;
    int64_t from_ns;
    GLuint draw_framebuffer, read_framebuffer;
    bool debug_output;
};

struct pending_query {
    GLuint name;
    struct tally *tally;
    struct counted_draw draw;
};

/* The draw that is being repeated. */
struct repeat {
    struct canvas *canvas;
    struct counted_draw draw; /* with no share if it only writes depth */
    struct stay stay;
    struct blending app_blending;
    GLuint query;
    bool smoothing[3]; /* of polygons, lines and points: turned off for the second run */
    bool saved_attributes, saved_matrices, needs_recount;
};

struct studio {
    struct context *context;
    struct functions gl;
    bool supported;
    GLint most_side;
    struct scale scale;
    int canvas_count, pending_count;
    struct canvas canvases[MOST_CANVASES];
    struct pending_query pending[MOST_PENDING_QUERIES];
    struct repeat repeat;
    GLsync held_scenes[HELD_SCENES];
    unsigned next_held;
    bool is_on_canvas;
    GLuint capture_list;
    bool has_recount_list;
};

/* Made on first use. nullptr if memory ran out. */
struct studio *studio_of(struct context *context);
void studio_destroy(struct studio *studio);

/* Bracket GL calls of ours: they are silent, the time is ours, and the bindings come back. */
struct stay studio_enter(const struct studio *studio, struct thread *thread);
void studio_leave(struct studio *studio, const struct stay *stay);

/* Until the next call, or studio_leave. */
void studio_draw_to(struct studio *studio, const struct canvas *canvas);
/* Only after waiting for the last drawing. */
void studio_release_scenes(struct studio *studio);

GLint studio_integer(const struct studio *studio, GLenum name);
/* For the first draw buffer or viewport only, where the context tells them apart. */
void studio_enable(const struct studio *studio, GLenum capability, bool on);
void studio_color_mask(const struct studio *studio, const GLboolean *mask);
void blending_get(const struct studio *studio, struct blending *blending);
void blending_set(const struct studio *studio, const struct blending *blending);

/* Waits for the queries around the draws repeated so far. */
void studio_collect_queries(struct studio *studio);
/* Whatever buffer the app has bound for results. */
GLuint query_read(const struct context *context, GLuint query, GLenum what);
