#include "demo/scene.h"

// The animation starts over after ten minutes, while floats still resolve it well.
enum { FRAMES_PER_SECOND = 60, LOOP_FRAMES = 600 * FRAMES_PER_SECOND };

static const struct scene scenes[] = {
    {.name = "night",
     .sun_direction = {-0.47f, 0.24f, -0.85f},
     .sun_color = {0.30f, 0.42f, 0.70f},
     .zenith = {0.003f, 0.007f, 0.035f},
     .horizon = {0.025f, 0.06f, 0.15f},
     .ambient = {0.07f, 0.11f, 0.24f},
     .cloud = {0.035f, 0.06f, 0.12f},
     .darkness = 1,
     .camera_angle = 0.25f,
     .camera_distance = 27,
     .camera_height = 4.2f},
    {.name = "morning",
     .sun_direction = {0.72f, 0.52f, 0.42f},
     .sun_color = {1.55f, 1.28f, 0.92f},
     .zenith = {0.03f, 0.20f, 0.85f},
     .horizon = {0.42f, 0.72f, 1.05f},
     .ambient = {0.30f, 0.42f, 0.60f},
     .cloud = {2.0f, 1.95f, 1.9f},
     .darkness = 0.05f,
     .camera_angle = -0.45f,
     .camera_distance = 26,
     .camera_height = 5.5f},
    {.name = "sunset",
     .sun_direction = {0.27f, 0.11f, -0.95f},
     .sun_color = {2.5f, 1.10f, 0.36f},
     .zenith = {0.05f, 0.07f, 0.27f},
     .horizon = {0.85f, 0.27f, 0.17f},
     .ambient = {0.46f, 0.33f, 0.46f},
     .cloud = {0.75f, 0.22f, 0.25f},
     .darkness = 0.5f,
     .camera_angle = -0.12f,
     .camera_distance = 27,
     .camera_height = 4.6f},
};

struct moment scene_moment(int frame, int frames)
{
    long long scene_count = sizeof scenes / sizeof *scenes;
    return (struct moment){&scenes[frame * scene_count / frames], frame, frames,
                           (float)(frame % LOOP_FRAMES) / FRAMES_PER_SECOND};
}
