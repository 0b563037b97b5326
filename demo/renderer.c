#include "demo/renderer.h"

#include "demo/annotate.h"
#include "demo/island.h"
#include "demo/mist.h"
#include "demo/particles.h"
#include "demo/post.h"
#include "demo/sky.h"
#include "demo/ui.h"
#include "demo/view.h"
#include "demo/water.h"

enum { SHADOW_MAP_SIZE = 512 };

enum pass_state {
    FLAT = 0,
    TEST_DEPTH = 1 << 0,
    WRITE_DEPTH = 1 << 1,
    CULL = 1 << 2,
    ADD = 1 << 3,
    BLEND = 1 << 4,
    SOLID = TEST_DEPTH | WRITE_DEPTH | CULL,
};

static struct target shadow, reflection, scene, window;

void renderer_init(int width, int height, int fireflies)
{
    shadow = target_create("shadow map", TARGET_SHADOW_MAP, TEXTURE_UNIT_SHADOW, SHADOW_MAP_SIZE,
                           SHADOW_MAP_SIZE);
    reflection = target_create("reflection", TARGET_COLOR_AND_DEPTH, TEXTURE_UNIT_REFLECTION,
                               width / 2, height / 2);
    scene = target_create("scene", TARGET_COLOR_AND_DEPTH, TEXTURE_UNIT_SCENE, width, height);
    window = (struct target){.width = width, .height = height};

    view_init(width, height);
    island_init();
    sky_init();
    water_init();
    particles_init(fireflies);
    post_init(width, height);
    mist_init(width, height);
    ui_init(width, height);
}

static void set_capability(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void set_state(unsigned state)
{
    set_capability(GL_DEPTH_TEST, state & TEST_DEPTH);
    set_capability(GL_CULL_FACE, state & CULL);
    set_capability(GL_BLEND, state & (ADD | BLEND));
    glDepthMask((state & WRITE_DEPTH) != 0);
    if (state & (ADD | BLEND))
        glBlendFunc(GL_SRC_ALPHA, state & ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void bind_and_clear(const struct target *target, GLbitfield buffers)
{
    target_bind(target);
    glDepthMask(GL_TRUE);
    glClear(buffers);
}

static void draw_shadow_map(float seconds)
{
    bind_and_clear(&shadow, GL_DEPTH_BUFFER_BIT);
    island_draw(ISLAND_SHADOW, seconds);
}

static void draw_sky(const struct target *target)
{
    bind_and_clear(target, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_state(FLAT);
    sky_draw(target == &reflection);
}

static void draw_reflection(float seconds)
{
    draw_sky(&reflection);
    set_state(SOLID);
    // Mirroring reverses the winding, and would lift what is under water above it.
    glFrontFace(GL_CW);
    glEnable(GL_CLIP_DISTANCE0);
    island_draw(ISLAND_REFLECTION, seconds);
    glDisable(GL_CLIP_DISTANCE0);
    glFrontFace(GL_CCW);
}

#define PASS(name, state, draw) \
    (annotate_begin_pass(name), set_state(state), draw, annotate_end_pass())

void renderer_draw(const struct moment *moment, float bearing)
{
    view_update(moment, bearing);
    PASS("shadow", SOLID, draw_shadow_map(moment->seconds));
    PASS("reflection", FLAT, draw_reflection(moment->seconds));
    PASS("sky", FLAT, draw_sky(&scene));
    PASS("opaque", SOLID, island_draw(ISLAND_OPAQUE, moment->seconds));
    PASS("water", TEST_DEPTH | WRITE_DEPTH, water_draw());
    PASS("particles", TEST_DEPTH | ADD, particles_draw());
    PASS("bloom", FLAT, post_draw_bloom());
    PASS("tonemap", FLAT, post_draw_tonemap(&window));
    if (mist_is_queued())
        PASS("mist", BLEND, mist_draw());
    PASS("ui", BLEND, ui_draw(moment));
}
