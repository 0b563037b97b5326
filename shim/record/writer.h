/* The thread that moves records from the ring to the trace, and takes the snapshots. */
#pragma once

#include "shim/base/base.h"

/* True once there is a ring to record into. */
bool writer_start(void);
/* The process has rendered, so it gets a trace. */
void writer_begin_trace(void);
void writer_wake(void);
/* Writes what is waiting and ends the thread, until the next writer_start. */
void writer_pause(void);
/* Ends the trace. Gives up on a stuck disk, or sooner on a lock that the caller may hold: the ring
 * then keeps the rest. */
void writer_finish(bool may_hold_lock);
