#include "demo/island.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/models.h"
#include "demo/noise.h"
#include "demo/program.h"
#include "demo/terrain.h"

#include <math.h>

enum { MAX_PROPS = 64, SCATTER_ATTEMPTS = 2000 };

struct prop {
    struct mesh mesh;
    struct vec3 position;
    float scale, turn;
};

static struct {
    GLuint program;
    GLint placement;
} passes[ISLAND_PASSES];

static const struct vec3 mooring = {-6, 0, 9.5f}; // the boat circles it
static struct prop props[MAX_PROPS];
static int prop_count;
static struct mesh land, mountains, boat, boulder;
static int queued_pebbles;

static bool has_room(struct vec3 position)
{
    for (int i = 0; i < prop_count; i++) {
        float clearance = i == 0 ? 3.0f : 0.95f; // the first prop is the lighthouse
        if (hypotf(props[i].position.x - position.x, props[i].position.z - position.z) < clearance)
            return false;
    }
    return prop_count < MAX_PROPS;
}

static void scatter(struct mesh mesh, int count, float lowest, float highest)
{
    for (int attempt = 0; count > 0 && attempt < SCATTER_ATTEMPTS; attempt++) {
        float x = (2 * noise_random(attempt, 1) - 1) * TERRAIN_EXTENT;
        float z = (2 * noise_random(attempt, 2) - 1) * TERRAIN_EXTENT;
        struct vec3 position = {x, terrain_height(x, z), z};
        if (position.y < lowest || position.y > highest || !has_room(position))
            continue;
        props[prop_count++] = (struct prop){mesh, position, 0.7f + 0.6f * noise_random(attempt, 3),
                                            TAU * noise_random(attempt, 4)};
        count--;
    }
}

void island_init(void)
{
    land = terrain_build_island();
    mountains = terrain_build_mountains();
    boat = models_build_boat();
    boulder = models_build_boulder();
    props[prop_count++] = (struct prop){models_build_lighthouse(), terrain_headland(), 1, 0};
    scatter(models_build_maple(), 7, 0.6f, 1.8f);
    scatter(models_build_pine(), 28, 0.8f, 9);
    scatter(boulder, 12, -0.3f, 0.2f);
    mesh_upload();

    const struct program_recipe recipes[ISLAND_PASSES] = {
        [ISLAND_SHADOW] = {"shadow", glsl_solid_vert, glsl_depth_frag, .keywords = "FROM_SUN"},
        [ISLAND_REFLECTION] = {"solid", glsl_solid_vert, glsl_solid_frag, .keywords = "FOG MIRROR"},
        [ISLAND_OPAQUE] = {"solid", glsl_solid_vert, glsl_solid_frag, .keywords = "FOG SHADOW"},
    };
    for (int pass = 0; pass < ISLAND_PASSES; pass++) {
        passes[pass].program = program_create(&recipes[pass]);
        passes[pass].placement = glGetUniformLocation(passes[pass].program, "u_placement");
    }
}

static void draw_prop(enum island_pass pass, const struct prop *prop)
{
    const struct vec3 placement[] = {prop->position,
                                     {cosf(prop->turn), sinf(prop->turn), prop->scale}};
    glUniform3fv(passes[pass].placement, 2, &placement[0].x);
    COUNTED_DRAW(GL_TRIANGLES, prop->mesh.first, prop->mesh.count);
}

static void draw_queued_pebbles(void)
{
    for (; queued_pebbles > 0; queued_pebbles--) {
        struct vec3 position =
            vec3_on_circle(queued_pebbles, 12 * noise_random(queued_pebbles, 5), 0);
        draw_prop(ISLAND_OPAQUE, &(struct prop){boulder, position, 0.02f, 0});
    }
}

void island_draw(enum island_pass pass, float seconds)
{
    glUseProgram(passes[pass].program);
    mesh_bind();
    for (int i = 0; i < prop_count; i++)
        draw_prop(pass, &props[i]);

    float course = 0.15f * seconds - 1;
    struct vec3 afloat = vec3_add(mooring, vec3_on_circle(course, 1.5f, 0.03f * sinf(2 * seconds)));
    draw_prop(pass, &(struct prop){boat, afloat, 0.7f, course});
    draw_prop(pass, &(struct prop){land, .scale = 1});
    if (pass != ISLAND_SHADOW)
        draw_prop(pass, &(struct prop){mountains, .scale = 1});
    if (pass == ISLAND_OPAQUE)
        draw_queued_pebbles();
}

void island_queue_pebbles(int count)
{
    queued_pebbles += count;
}

struct vec3 island_lantern(void)
{
    return vec3_add(terrain_headland(), (struct vec3){0, MODELS_LANTERN_HEIGHT, 0});
}
