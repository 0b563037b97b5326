#include "demo/mist.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/mesh.h"
#include "demo/program.h"

// llvmpipe silently ends a loop after 65535 turns, so more steps take more draws.
enum { MAX_STEPS_PER_DRAW = 32768 };

static GLuint program;
static GLint steps_location;
static long long pixels, queued_steps;
static bool queued;

void mist_init(int width, int height)
{
    pixels = (long long)width * height;
    program =
        program_create(&(struct program_recipe){.name = "mist", glsl_screen_vert, glsl_mist_frag});
    steps_location = glGetUniformLocation(program, "u_steps");
    mist_queue(0);
}

void mist_queue(int million_samples)
{
    queued_steps += (million_samples * 1000000LL + pixels - 1) / pixels;
    queued = true;
}

bool mist_is_queued(void)
{
    return queued;
}

void mist_draw(void)
{
    glUseProgram(program);
    mesh_bind_empty();
    do {
        int steps = queued_steps < MAX_STEPS_PER_DRAW ? (int)queued_steps : MAX_STEPS_PER_DRAW;
        glUniform1i(steps_location, steps);
        COUNTED_DRAW(GL_TRIANGLES, 0, 3);
        queued_steps -= steps;
    } while (queued_steps > 0);
    queued = false;
}
