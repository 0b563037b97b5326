// The background: gradient, sun, clouds and stars.
#ifndef DEMO_SKY_H
#define DEMO_SKY_H

void sky_init(void);

// Covers the target above the horizon or, when mirrored, below it.
void sky_draw(bool mirrored);

#endif
