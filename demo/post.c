#include "demo/post.h"

#include "demo/counts.h"
#include "demo/glsl.h"
#include "demo/mesh.h"
#include "demo/program.h"

enum { BLOOM_REDUCTION = 4 };

static struct target bloom, half_blurred;
static GLuint bright_program, blur_x_program, blur_y_program, tonemap_program;

static GLuint create_filter(const char *name, const char *fragment, const char *keywords)
{
    return program_create(
        &(struct program_recipe){name, glsl_screen_vert, fragment, .keywords = keywords});
}

void post_init(int width, int height)
{
    width /= BLOOM_REDUCTION;
    height /= BLOOM_REDUCTION;
    bloom = target_create("bloom", TARGET_COLOR, TEXTURE_UNIT_BLOOM, width, height);
    half_blurred =
        target_create("bloom blur", TARGET_COLOR, TEXTURE_UNIT_HALF_BLURRED, width, height);
    bright_program = create_filter("bloom", glsl_bloom_frag, "BRIGHT");
    blur_x_program = create_filter("bloom", glsl_bloom_frag, "BLUR_X");
    blur_y_program = create_filter("bloom", glsl_bloom_frag, "BLUR_Y");
    tonemap_program = create_filter("tonemap", glsl_tonemap_frag, "");
}

static void apply_filter(GLuint program, const struct target *target)
{
    target_bind(target);
    glUseProgram(program);
    mesh_bind_empty();
    COUNTED_DRAW(GL_TRIANGLES, 0, 3);
}

void post_draw_bloom(void)
{
    apply_filter(bright_program, &bloom);
    apply_filter(blur_x_program, &half_blurred);
    apply_filter(blur_y_program, &bloom);
}

void post_draw_tonemap(const struct target *window)
{
    apply_filter(tonemap_program, window);
}
