/*
 * What each display list does, as far as the hooks saw while it was compiled. That decides whether
 * it can be run twice.
 */
#pragma once

#include "shim/frames/call.h"
#include "shim/frames/context.h"

/*
 * With the option `overdraw`, a list that sets the blending also calls this one. It is empty except
 * while the list is being repeated, when it sets the blending that counts again.
 */
#define RECOUNT_LIST 0xfffffffeU

enum list_setting { SETTING_KEPT, SETTING_OFF, SETTING_ON };

struct list_effects {
    bool draws, unrepeatable, sets_blending;
    enum list_setting blend, depth_test; /* at the first draw */
    int most_pushes;                     /* on any stack */
};

struct studio;

void recount_list_empty(const struct studio *studio);

/* Before glNewList, and after it. */
void list_opening(struct context *context);
void list_opened(struct context *context, GLuint name);
void list_closed(struct context *context);
void list_destroy(struct list *list);
void lists_deleted(struct call *call, GLuint first, GLsizei count);

/* While a list is open. */
void list_note_draw(struct context *context, const struct draw *draw);
void list_note_matrix_mode(struct context *context, GLenum mode);

/* Of a glCallList or glCallLists. */
struct list_effects lists_effects(const struct studio *studio, const struct draw *draw);
/* A list exists that can leave a query, a glBegin or the like open, unseen. Any call of ours might
 * then be an error. */
bool lists_are_unruly(void);

static inline bool list_setting_or(enum list_setting setting, bool otherwise)
{
    return setting == SETTING_KEPT ? otherwise : setting == SETTING_ON;
}
