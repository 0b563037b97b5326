/* level_change exit|clean_up: most of 42 textures make way for others, a frame before the end. */
#include "tests/apps/lib/app.h"

enum { OLD = 42, KEPT = 2, NEW = 28 };

int main(int argc, char **argv)
{
    CHECK(argc > 1);
    struct app app = app_open("glx-core");
    GLuint old[OLD], new[NEW], scratch[KEPT];
    glCreateTextures(GL_TEXTURE_2D, OLD, old);
    app_swap(&app);
    glDeleteTextures(OLD - KEPT, old + KEPT);
    glCreateTextures(GL_TEXTURE_2D, KEPT, scratch);
    glDeleteTextures(KEPT, scratch);
    glCreateTextures(GL_TEXTURE_2D, NEW, new);
    app_swap(&app);
    if (!strcmp(argv[1], "clean_up")) {
        glDeleteTextures(KEPT, old);
        glDeleteTextures(NEW, new);
    }
    return 0;
}
