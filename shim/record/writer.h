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
/* Ends the trace. Takes no lock, and gives up on a stuck disk: the ring then keeps the rest. */
void writer_finish(void);
