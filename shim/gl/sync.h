/* Calls that flush, or wait for the GPU. Each of these comes before the real call. */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"

void sync_flush(struct call *call);
void sync_wait(struct call *call);
/* Waits only if the GPU is still using what it reads. */
void sync_access(struct call *call);
void sync_read_pixels(struct call *call, GLsizei width, GLsizei height, GLenum format, GLenum type);
void sync_fence(struct call *call, uint64_t timeout);
void sync_query(struct call *call, GLenum parameter);

/* The call is about to wait for a threaded driver's queue: waiting first times that apart. */
void sync_drain_queue(struct call *call);
