#include "shim/overdraw/overdraw.h"

void overdraw_request(void)
{
}

void overdraw_frame_ending(struct call *call, struct window *window)
{
    (void)call, (void)window;
}

void overdraw_frame_ended(struct call *call, const struct record_frame *frame)
{
    (void)call, (void)frame;
}

void overdraw_leaving(struct call *call)
{
    (void)call;
}

void overdraw_finish(struct context *context)
{
    (void)context;
}

void overdraw_list_sets(struct context *context, int state, uint64_t value)
{
    (void)context, (void)state, (void)value;
}
