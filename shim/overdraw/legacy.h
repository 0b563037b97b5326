/*
 * Repeats the draws that change state as they run: display lists, bitmaps and glBegin to glEnd.
 * The state is saved before the app's draw and rewound after it, so the second run starts as the
 * first did, and ends as the first did.
 */
#pragma once

#include "shim/overdraw/lists.h"
#include "shim/overdraw/studio.h"

bool legacy_can_repeat(const struct studio *studio, const struct draw *draw,
                       const struct list_effects *lists);
/* Last thing before the app's draw. */
void legacy_prepare(struct studio *studio, const struct draw *draw,
                    const struct list_effects *lists);
/* With the canvas bound, and leaves it so. */
void legacy_rewind(const struct studio *studio, GLuint app_framebuffer);

/* Around the second run: see RECOUNT_LIST. */
void legacy_define_recount(const struct studio *studio, const struct blending *counting);
void legacy_empty_recount(const struct studio *studio);

/* After glEnd. */
void legacy_end_capture(struct studio *studio);
void legacy_replay_capture(const struct studio *studio);
