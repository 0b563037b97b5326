// A ray-marched veil over the whole window: the demo's way to load the GPU. Its cost is counted
// in samples, so it does not depend on the window's size.
#ifndef DEMO_MIST_H
#define DEMO_MIST_H

// Queues an invisible first draw, so that no later frame pays for the program's first use.
void mist_init(int width, int height);

// Adds to the work of the next mist_draw.
void mist_queue(int million_samples);
bool mist_is_queued(void);
void mist_draw(void);

#endif
