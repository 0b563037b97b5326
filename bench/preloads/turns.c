/* Makes a game take turns with its copies. */
#include "bench/apps/turns.h"

#include "tests/fake/interposer.h"

/* A game that follows SDL's clock then draws the same frames in every copy. */
uint32_t SDL_GetTicks(void);
uint32_t SDL_GetTicks(void)
{
    static uint32_t ms;
    return ms += 16;
}

static void swapped(void)
{
    turns_frame_ended();
}
