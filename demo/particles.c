#include "demo/particles.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/mesh.h"
#include "demo/program.h"

enum { QUAD_VERTICES = 6, BEAMS = 2 };

static GLuint firefly_program, beam_program;
static int firefly_count;

void particles_init(int fireflies)
{
    firefly_count = fireflies;
    firefly_program = program_create(
        &(struct program_recipe){.name = "firefly", glsl_firefly_vert, glsl_glow_frag});
    beam_program =
        program_create(&(struct program_recipe){.name = "beam", glsl_beam_vert, glsl_glow_frag});
}

void particles_draw(void)
{
    mesh_bind_empty();
    glUseProgram(beam_program);
    COUNTED_DRAW(GL_TRIANGLES, 0, BEAMS * QUAD_VERTICES);
    if (firefly_count == 0)
        return;
    glUseProgram(firefly_program);
    COUNTED_DRAW(GL_TRIANGLES, 0, firefly_count * QUAD_VERTICES);
}
