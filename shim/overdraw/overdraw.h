/*
 * Overdraw sampling and fragment counts, as the rest of the shim sees them. Unless it says
 * otherwise, a function acts on the calling thread and its current context.
 *
 * plan.c chooses the frames. In them, repeat.c makes each draw a second time, into a canvas
 * (canvas.c) whose counts end up in a sample (sample.c). lists.c and legacy.c make display lists
 * and immediate mode repeatable. fragments.c is the cheap mode, with no second draw.
 */
#pragma once

#include "shim/gpu/pool.h"

/* A context's part. Starts zeroed. */
struct overdraw {
    struct studio *studio;       /* made by the first sampled draw */
    struct fragments *fragments; /* made by the first counted draw */
    struct list *open_list;
    struct query_pool queries;
    bool capturing; /* the open glBegin */
    GLuint condition;
    GLenum condition_mode; /* of conditional rendering, or 0 */
};

/* A thread's part. Starts zeroed. */
struct overdraw_thread {
    uint32_t ticket; /* of the work that `sample` was chosen for */
    struct sample *sample, *samples;
    int64_t last_window;
};

enum draw_kind {
    DRAW_PLAIN,
    DRAW_BITMAP, /* moves the raster position */
    DRAW_BEGIN,
    DRAW_LISTS,
    DRAW_UNREPEATABLE,
};

struct draw {
    enum draw_kind kind;
    int64_t vertices; /* of all instances; may be UNMEASURED */
    bool uncounted;   /* not among thread->draws, like glRect */
    GLsizei list_count;
    GLenum list_type; /* 0 for the one name of glCallList */
    const void *lists;
};

struct call;
struct context;
struct window;

/* `gputrace ctl overdraw`. Any thread. */
void overdraw_request(void);
/* Before the call that ends the window's frame. The caller does not hold windows_lock. */
void overdraw_frame_ending(struct call *call, struct window *window);
/* With the frame's record. The caller holds windows_lock. */
void overdraw_frame_ended(struct call *call, const struct record_frame *frame);
/* The context may be about to stop being current. */
void overdraw_leaving(struct call *call);
/* Makes no GL call. Any thread. */
void overdraw_finish(struct context *context);

/* Before a draw, once its pass is known. True if the next draw must come here too. */
bool overdraw_draw(struct call *call, const struct draw *draw);
void overdraw_primitive_ended(struct call *call);
/* Before a clear or a copy of these GL_*_BUFFER_BITs into the named framebuffer, or the bound one.
 */
void overdraw_cleared(struct call *call, GLbitfield buffers, bool named);
void overdraw_copied(struct call *call, GLbitfield buffers, bool named);
/* After the app begins conditional rendering, or with a mode of 0 ends it. */
void overdraw_condition(struct call *call, GLuint query, GLenum mode);

/* The app is about to use these names, which it need not have generated. */
void overdraw_yield_queries(struct call *call, GLsizei count, const GLuint *names);
void overdraw_yield_framebuffers(struct call *call, GLsizei count, const GLuint *names);

/* After any other call while a display list is open. */
COLD void list_note_call(const struct call *call);
/* The app has set shadowed state (an enum state_id) while a display list is open. */
COLD void overdraw_list_sets(struct context *context, int state, uint64_t value);
