// Repeatable randomness: pure functions of their arguments, with results in [0, 1).
#ifndef DEMO_NOISE_H
#define DEMO_NOISE_H

float noise_random(int x, int y);

// Smooth noise of several octaves that repeats every `period` units. x and y are not negative.
float noise_fractal(float x, float y, int period, int octaves);

#endif
