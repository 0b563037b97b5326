#include "demo/noise.h"

#include "demo/vector.h"

#include <stdint.h>

static const uint32_t seed = 20481;

float noise_random(int x, int y)
{
    uint32_t bits = seed + (uint32_t)x * 7368787u + (uint32_t)y * 104395303u;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 2654435761u;
    return (float)(bits >> 8) / (1 << 24);
}

static float smooth_noise(float x, float y, int period)
{
    int column = (int)x, row = (int)y;
    float edges[2];
    for (int i = 0; i < 2; i++)
        edges[i] = mix(noise_random(column % period, (row + i) % period),
                       noise_random((column + 1) % period, (row + i) % period),
                       smoothstep(0, 1, x - column));
    return mix(edges[0], edges[1], smoothstep(0, 1, y - row));
}

float noise_fractal(float x, float y, int period, int octaves)
{
    float sum = 0, weights = 0;
    for (int octave = 0; octave < octaves; octave++) {
        int frequency = 1 << octave;
        sum += smooth_noise(x * frequency, y * frequency, period * frequency) / frequency;
        weights += 1.0f / frequency;
    }
    return sum / weights;
}
