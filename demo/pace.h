// Sleeping, for the frame cap and for stalls.
#ifndef DEMO_PACE_H
#define DEMO_PACE_H

void pace_sleep_ms(int milliseconds);

// Sleeps until 1/fps s after the previous call's deadline. Late frames are not made up for.
void pace_limit(int fps);

#endif
