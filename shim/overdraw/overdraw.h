/*
 * Overdraw sampling and fragment counts, as the rest of the shim sees them. Unless it says
 * otherwise, a function acts on the calling thread and its current context.
 */
#pragma once

#include "shim/base/base.h"

/* A context's part. Starts zeroed. */
struct overdraw {
    struct studio *studio;       /* made by the first sampled draw */
    struct fragments *fragments; /* made by the first counted draw */
    struct list *open_list;
};

/* A thread's part. Starts zeroed. */
struct overdraw_thread {
    uint32_t ticket; /* of the work that `sample` was chosen for */
    struct sample *sample, *samples;
    int64_t last_window;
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
/* The app has set shadowed state (an enum state_id) while a display list is open. */
void overdraw_list_sets(struct context *context, int state, uint64_t value);
