// The script: which light and camera each part of the run has, and where the run is now.
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "demo/vector.h"

struct scene {
    const char *name;
    struct vec3 sun_direction, sun_color; // at night, the moon
    struct vec3 zenith, horizon, ambient, cloud;
    float darkness; // how much stars, fireflies and the beam show, from 0 to 1
    float camera_angle, camera_distance, camera_height;
};

// A picture depends on this alone, never on a clock.
struct moment {
    const struct scene *scene;
    int frame, frames;
    float seconds;
};

struct moment scene_moment(int frame, int frames);

#endif
