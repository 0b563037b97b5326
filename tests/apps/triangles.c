/* triangles KIND [FRAMES [DRAWS]]: the plainest app. Prints the colour that it drew. */
#include "tests/apps/lib/app.h"

int main(int argc, char **argv)
{
    CHECK(argc > 1);
    struct app app = app_open(argv[1]);
    GLubyte pixel[4];
    app_use_fragment(app_orange_fragment);
    app_frames(&app, number_argument(argc, argv, 2, 10) - 1, number_argument(argc, argv, 3, 3));
    for (int draw = 0; draw < number_argument(argc, argv, 3, 3); draw++)
        app_draw();
    glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    app_swap(&app);
    printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    CHECK(glGetError() == GL_NO_ERROR);
    app_close(&app);
    return 0;
}
