#include "demo/models.h"

#include <stddef.h>

static const struct vec3 origin = {0, 0, 0};
static const struct paint white = {{0.85f, 0.82f, 0.76f}, 0}, red = {{0.62f, 0.05f, 0.04f}, 0},
                          iron = {{0.05f, 0.05f, 0.07f}, 0}, lamp = {{1, 0.66f, 0.25f}, 3.5f},
                          stone = {{0.29f, 0.26f, 0.25f}, 0}, wood = {{0.20f, 0.09f, 0.04f}, 0},
                          needles = {{0.04f, 0.19f, 0.08f}, 0}, shoots = {{0.09f, 0.28f, 0.09f}, 0},
                          leaves = {{0.80f, 0.27f, 0.04f}, 0},
                          canvas = {{0.90f, 0.80f, 0.66f}, 0.08f};

static void add_window(struct vec3 base)
{
    static const struct ring pane[] = {{0.17f, 0, &lamp}, {0.17f, 0.3f, nullptr}};
    mesh_add_lathe(base, 4, pane);
}

struct mesh models_build_lighthouse(void)
{
    static const struct ring tower[] = {
        {1.05f, -0.5f, &stone}, {0.95f, 0.35f, &white}, {0.82f, 0.4f, &white},
        {0.75f, 1.3f, &red},    {0.69f, 2.15f, &white}, {0.62f, 3.0f, &red},
        {0.56f, 3.85f, &white}, {0.50f, 4.65f, &iron},  {0.80f, 4.85f, &iron},
        {0.80f, 5.0f, &iron},   {0.40f, 5.0f, &lamp},   {0.40f, 5.65f, &iron},
        {0.64f, 5.65f, &red},   {0.08f, 6.2f, &iron},   {0, 6.7f, nullptr}};
    static const struct ring cottage[] = {
        {1.0f, -0.8f, &white}, {1.0f, 0.95f, &wood}, {1.25f, 0.9f, &red}, {0, 1.8f, nullptr}};
    mesh_add_lathe(origin, 10, tower);
    mesh_add_lathe((struct vec3){-1.5f, 0, 0.5f}, 4, cottage);
    add_window((struct vec3){-1.8f, 0.35f, 1.11f});
    add_window((struct vec3){-1.25f, 0.35f, 1.11f});
    add_window((struct vec3){0, 2.4f, 0.53f});
    return mesh_finish();
}

struct mesh models_build_pine(void)
{
    static const struct ring trunk[] = {{0.13f, -0.4f, &wood}, {0, 1.2f, nullptr}};
    mesh_add_lathe(origin, 3, trunk);
    for (int tier = 0; tier < 3; tier++) {
        const struct ring boughs[] = {{0.68f - 0.16f * tier, 0, tier == 2 ? &shoots : &needles},
                                      {0, 1.05f, nullptr}};
        mesh_add_lathe((struct vec3){0, 0.35f + 0.5f * tier, 0}, 6, boughs);
    }
    return mesh_finish();
}

struct mesh models_build_maple(void)
{
    static const struct ring tree[] = {{0.11f, -0.4f, &wood},
                                       {0.07f, 0.6f, &leaves},
                                       {0.62f, 0.9f, &leaves},
                                       {0.52f, 1.45f, &leaves},
                                       {0, 1.8f, nullptr}};
    mesh_add_lathe(origin, 5, tree);
    return mesh_finish();
}

struct mesh models_build_boulder(void)
{
    static const struct ring boulder[] = {
        {0.6f, -0.4f, &stone}, {0.42f, 0.4f, &stone}, {0, 0.62f, nullptr}};
    mesh_add_lathe(origin, 5, boulder);
    return mesh_finish();
}

static void add_two_sided(struct vec3 a, struct vec3 b, struct vec3 c, struct paint paint)
{
    mesh_add_triangle(a, b, c, paint);
    mesh_add_triangle(a, c, b, paint);
}

// The bow points along +x.
struct mesh models_build_boat(void)
{
    static const struct ring mast[] = {
        {0.04f, 0, &wood}, {0.03f, 2.5f, &lamp}, {0.07f, 2.56f, &lamp}, {0, 2.66f, nullptr}};
    const struct vec3 bow = {1.2f, 0.36f, 0}, keel = {0, -0.7f, 0}, stern = {-1.05f, 0.28f, 0};
    for (int side = -1; side <= 1; side += 2) {
        struct vec3 beam = {-0.2f, 0.24f, 0.42f * side};
        add_two_sided(bow, beam, keel, red);
        add_two_sided(stern, beam, keel, red);
        add_two_sided(bow, beam, stern, wood);
    }
    mesh_add_lathe(origin, 3, mast);
    add_two_sided((struct vec3){-0.06f, 0.5f, 0}, (struct vec3){-1, 0.55f, 0.25f},
                  (struct vec3){-0.06f, 2.4f, 0}, canvas);
    add_two_sided((struct vec3){0.1f, 0.5f, 0.2f}, bow, (struct vec3){0.06f, 2.1f, 0}, canvas);
    return mesh_finish();
}
