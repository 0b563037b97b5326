/* Charges the time by which a frame exceeded the usual one to its origins. */
#pragma once

#include "analyzer/causes/clues.h"

/* Goes through a hitch's frames in order, starting LEAD_FRAMES before it. */
struct inquiry {
    const struct setting *setting;
    const GArray *all_clues;
    struct usage usual;
    double vsync_us; /* the refresh period, or NAN */

    /* Carried from frame to frame. */
    double gpu_backlog_us;    /* extra GPU work that no wait has been charged to yet */
    struct breakdown pending; /* rough costs of calls that a threaded driver may still hold */

    /* Of the frame in hand. */
    const struct frame *frame;
    struct clues clues;
    struct usage now;
    struct usage extra; /* over the usual; its times shrink as they are charged */
    struct breakdown grew;
};

/* Fills `now` and `grew` for the next frame. */
void growth_charge(struct inquiry *inquiry, size_t index);

/* For the rules. Moves up to `most_us` of a meter's extra time to a cause, and returns how much. */
double charge(struct inquiry *inquiry, enum meter meter, enum cause cause, double most_us);
/* True if the thread was seen on a lock in the driver, and never long asleep for the app's own
 * reasons. Its blocked time was then spent in GL calls too short or too many to time. */
bool blocked_only_in_driver(const struct inquiry *inquiry);
void charge_threaded_driver(struct inquiry *inquiry);
void charge_loader_threads(struct inquiry *inquiry);
/* How long `wait` was held up by another thread's `work`; 0 if it was not waiting for it. */
double time_waiting_for(const struct clue *wait, const struct clue *work);

#define EACH_OWN_CLUE(clue, inquiry)                                                            \
    for (const struct clue *clue = (inquiry)->clues.first; clue < (inquiry)->clues.end; clue++) \
        if (clue->thread == (inquiry)->frame->thread)
