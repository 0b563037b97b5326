#include "demo/sky.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/mesh.h"
#include "demo/noise.h"
#include "demo/program.h"
#include "demo/texture.h"

static GLuint direct_program, mirrored_program;

static float cloud_density(float u, float v)
{
    return smoothstep(0.2f, 0.85f, noise_fractal(u * 6, v * 6, 6, 5));
}

void sky_init(void)
{
    texture_bake(TEXTURE_UNIT_CLOUDS, 256, GL_REPEAT, cloud_density);
    struct program_recipe recipe = {"sky", glsl_sky_vert, glsl_sky_frag, .keywords = "STARS"};
    direct_program = program_create(&recipe);
    recipe.keywords = "MIRROR";
    mirrored_program = program_create(&recipe);
}

void sky_draw(bool mirrored)
{
    glUseProgram(mirrored ? mirrored_program : direct_program);
    mesh_bind_empty();
    COUNTED_DRAW(GL_TRIANGLE_STRIP, 0, 4);
}
