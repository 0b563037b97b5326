/*
 * The option `fragments`: an occlusion query around each pass. It gives way to the app's own, and
 * results are read frames later, never waited for.
 */
#pragma once

#include "shim/frames/thread.h"

/* Before a draw whose pass or state may have changed. Most are in thread->draws by now. */
void fragments_draw(struct thread *thread, bool is_counted);
/* Before any call that could see our query, or keep us from ending it. */
void fragments_pause(struct thread *thread);
/* Records the results that have arrived. */
void fragments_collect(struct thread *thread);
/* The query is about to be deleted. */
void fragments_yield(struct thread *thread, GLuint query);
void fragments_destroy(struct fragments *fragments);
