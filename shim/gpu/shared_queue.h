/*
 * A deferred renderer runs the work of all contexts in one queue, so a segment cannot have begun
 * before the one ahead of it ended, whoever's that was. Any thread may call.
 */
#pragma once

#include "shim/base/base.h"

/* When the context's oldest unread segment was submitted; 0 if it has none. */
void shared_queue_note_unread(int64_t context_id, int64_t submitted_ns);
void shared_queue_note_end(int64_t end_ns);

/* The latest end before this one, or 0. UNMEASURED while another context may yet report one. */
int64_t shared_queue_end_before(int64_t context_id, int64_t end_ns, int64_t now_ns);
