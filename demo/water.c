#include "demo/water.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/program.h"
#include "demo/terrain.h"
#include "demo/texture.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static GLuint program;

static struct program_recipe recipe_with(const char *keywords)
{
    return (struct program_recipe){"water", glsl_water_vert, glsl_water_frag, .keywords = keywords};
}

// 1 at the shore, 0 in the open sea.
static float shallowness(float u, float v)
{
    return 1 + terrain_height((2 * u - 1) * TERRAIN_EXTENT, (2 * v - 1) * TERRAIN_EXTENT) / 1.25f;
}

static void switch_variant(const char *keywords)
{
    struct program_recipe recipe = recipe_with(keywords);
    glDeleteProgram(program);
    program = program_create(&recipe);
}

void water_init(void)
{
    texture_bake(TEXTURE_UNIT_SEABED, 128, GL_CLAMP_TO_EDGE, shallowness);
    switch_variant("FOG");
}

void water_draw(void)
{
    glUseProgram(program);
    mesh_bind_empty();
    COUNTED_DRAW(GL_TRIANGLE_STRIP, 0, 4);
}

void water_upgrade(void)
{
    static int upgrades;
    char keywords[64];
    snprintf(keywords, sizeof keywords, "CAUSTICS FOG SHADOW SWELL=%d", ++upgrades);
    switch_variant(keywords);
}

void water_compile_unused_variants(int count)
{
    static int variant;
    char salt[64];
    snprintf(salt, sizeof salt, "run_%lld_%d", (long long)time(nullptr), getpid());

    for (int i = 0; i < count; i++, variant++) {
        char keywords[64];
        snprintf(keywords, sizeof keywords, "%s%s%sTINT=%d", variant & 1 ? "CAUSTICS " : "",
                 variant & 2 ? "FOG " : "", variant & 4 ? "SHADOW " : "", variant / 8 + 1);
        struct program_recipe recipe = recipe_with(keywords);
        recipe.cache_salt = salt;
        program_link(&recipe);
    }
}
